#include "core/teaching/draft_pages.h"

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/embedded.h"
#include "core/export/file_name.h"
#include "core/lessons/lessons.h"
#include "core/practice/practice_view.h"
#include "core/scene/authoring.h"
#include "core/teaching/checked_draft.h"
#include "core/teaching/forms.h"
#include "core/teaching/outline_edits.h"
#include "core/teaching/pages.h"
#include "core/teaching/teach_view.h"
#include "core/views/kit/blocks.h"

namespace bayesball::teaching {
namespace {

/// Changes which draft is open, and starts at its title.
Action turning(std::function<void(Session&)> turn) {
  return [turn = std::move(turn)](Session& session, std::string_view) {
    turn(session);
    session.document.question.erase(std::string(kItemKey));
  };
}

Action beginning(Purpose purpose) {
  return turning([purpose](Session& session) {
    addDraft(session.progress, blankDraft(purpose, session.progress, session.language));
  });
}

/// Each with the name of its file for an id.
std::vector<Draft> samples() {
  constexpr std::string_view kFolder = "content/assignments/";
  std::vector<Draft> found;
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (!file.path.starts_with(kFolder)) continue;
    const std::string_view name = file.path.substr(kFolder.size());
    found.push_back({std::string(name.substr(0, name.find('.'))), std::string(file.text)});
  }
  return found;
}

Action taking(std::string text) {
  return turning([text = std::move(text)](Session& session) { addDraft(session.progress, text); });
}

/// The shape of its largest model.
Figure sketchOf(const Outline& outline) {
  Network largest;
  for (const std::string& name : modelNames(outline)) {
    Network model = modelNamed(outline, name).value_or(Network());
    if (model.size() > largest.size()) largest = std::move(model);
  }
  if (largest.size() == 0) return {};
  Diagram diagram = diagramOf(std::make_shared<const Network>(std::move(largest)));
  for (int number = 0; Shape& shape : diagram.shapes)
    shape = {.name = std::to_string(++number), .at = shape.at, .nameless = true};
  diagram.model = nullptr;
  return plainFigure(std::move(diagram));
}

Action goToSets() { return goToView(std::string(kPracticeView.id), {{"page", "set"}}); }

/// The lesson's answers are filed apart, and every preview starts without any.
Action previewing(bool share) {
  return [share](Session& session, std::string_view) {
    const std::string text = openDraft(session.progress).value_or(Draft()).text;
    std::erase_if(session.progress, [](const auto& entry) { return entry.first.starts_with("preview."); });
    goToView(std::string(lessons::kView.id), {{std::string(lessons::kOwnTextKey), text},
                                              {std::string(lessons::kPreviewKey), ""}})(session, {});
    if (share) session.effects.push_back({std::string(kShareEffect), {}});
  };
}

void saveDraft(Session& session, std::string_view /*value*/) {
  const std::string text = openDraft(session.progress).value_or(Draft()).text;
  const std::string name = fileNameOf({titleOf(text, session.language)}, "lesson");
  session.effects.push_back({"download", {{"name", name}, {"type", "text/plain"}, {"text", text}}});
}

/// A warning, if an item shows the graph that a step of PC is to find. Otherwise nothing.
std::vector<Block> giveawayWarning(const Outline& outline, Language language) {
  const auto modelAt = [&](int item) { return outline.items[item].stage.value_or(Stage()).model; };
  const auto hidesGraph = [&](int item) {
    return outline.items[item].sort == Item::Sort::Exercise &&
           commandOf(outline.items[item]).name == "pc-step";
  };
  for (int asking = 0; asking < std::ssize(outline.items); ++asking) {
    if (modelAt(asking).empty() || !hidesGraph(asking)) continue;
    for (int other = 0; other < std::ssize(outline.items); ++other) {
      if (modelAt(other) == modelAt(asking) && !hidesGraph(other))
        return {callout(say(language, "builder.gives-away", {labelsOf(outline)[asking]}), Tone::Focus)};
    }
  }
  return {};
}

class DraftPage final : public Walkthrough {
 public:
  DraftPage(std::string_view page, const ViewContext& context)
      : page_(page),
        context_(context),
        draft_(openDraft(context.progress)),
        checked_(checkedDraft(draft_ ? draft_->text : "", page == kHandOutPage, context.workspace.get())) {}

  int stepCount() const override { return 1; }
  Scene scene(int /*step*/, std::string_view /*pick*/) const override {
    Scene scene = page_ == kTextPage      ? textScene()
                  : !draft_               ? welcomeScene()
                  : page_ == kHandOutPage ? handOutScene()
                  : checked_->outline     ? buildScene(formOf(*checked_->outline), *checked_, status())
                                          : unreadyScene("builder.unreadable");
    scene.controls = {draftsMenu()};
    if (!draft_) return scene;
    scene.controls.push_back(undoButton(context_, draft_->text));
    const bool deck = checked_->outline && !checked_->outline->marked;
    Control preview =
        button("teach-preview", say(deck ? "builder.preview-deck" : "builder.preview"), previewing(false));
    preview.enabled = !checked_->fault;
    preview.primary = page_ != kHandOutPage;
    scene.controls.push_back(std::move(preview));
    return scene;
  }

  std::optional<double> progress() const override { return stopped_ ? std::nullopt : checked_->progress(); }
  void work() override { checked_->checkNext(); }
  void cancel() override { stopped_ = true; }

 private:
  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const {
    return bayesball::say(context_.language, key, arguments);
  }
  Form formOf(const Outline& outline) const {
    return {context_, outline, chosenItem(context_.question, outline)};
  }
  bool isBlank() const { return !draft_ || (checked_->outline && checked_->outline->items.empty()); }

  std::vector<Block> warning() const {
    return checked_->outline ? giveawayWarning(*checked_->outline, context_.language) : std::vector<Block>();
  }

  /// Whether the draft is sound. A fault is a button that leads to its line.
  std::vector<Block> status() const {
    if (isBlank()) return {};
    if (!checked_->fault) {
      std::vector<Block> blocks = warning();
      if (blocks.empty()) blocks = {note(say(checked_->progress() ? "builder.checking" : "builder.sound"))};
      return blocks;
    }
    Paragraph fault = callout(describe(*checked_->fault, context_.language), Tone::Bad);
    fault.id = "teach-fault";
    fault.action = goToLine(checked_->fault->line);
    return {std::move(fault)};
  }

  static Action goToLine(int line) {
    return [line](Session& session, std::string_view) {
      session.document.question[std::string(kPageKey)] = kTextPage;
      session.effects.push_back(
          {"focus", {{"id", "teach-text"}, {"line", std::to_string(std::max(line, 1))}}});
    };
  }

  Control draftsMenu() const {
    const Language language = context_.language;
    std::vector<Control> items;
    for (const Draft& draft : allDrafts(context_.progress)) {
      items.push_back(toggle("teach-draft-" + std::to_string(items.size() + 1), titleOf(draft.text, language),
                             draft_ && draft.id == draft_->id, turning([id = draft.id](Session& session) {
                               chooseDraft(session.progress, id);
                             })));
    }
    items.push_back(
        button("teach-menu-assignment", say("builder.new-assignment"), beginning(Purpose::Assignment)));
    items.push_back(button("teach-menu-deck", say("builder.new-deck"), beginning(Purpose::Deck)));
    std::vector<Control> offered;
    for (Draft& sample : samples())
      offered.push_back(
          button("teach-menu-" + sample.id, titleOf(sample.text, language), taking(sample.text)));
    if (!offered.empty()) items.push_back(menu("teach-samples", say("builder.samples"), std::move(offered)));
    items.push_back(button("teach-menu-open", say("builder.open-file"), emitting("open-file")));
    items.push_back(button("teach-menu-set", say("builder.set"), goToSets()));
    std::vector<Control> deleted;
    for (const Draft& draft : deletedDrafts(context_.progress)) {
      deleted.push_back(
          button("teach-bring-back-" + std::to_string(deleted.size() + 1), titleOf(draft.text, language),
                 turning([draft](Session& session) { bringBackDraft(session.progress, draft); })));
    }
    if (!deleted.empty())
      items.push_back(menu("teach-deleted", say("builder.bring-back"), std::move(deleted)));
    if (!draft_) return menu("teach-drafts", say("builder.drafts"), std::move(items));

    items.push_back(redoButton(context_, draft_->text));
    items.push_back(button("teach-menu-save", say("builder.save"), saveDraft));
    items.push_back(button("teach-delete", say("builder.delete-draft"), turning([](Session& session) {
                             if (const std::optional<Draft> open = openDraft(session.progress))
                               deleteDraft(session, *open);
                           })));
    return menu("teach-drafts", say("builder.drafts"), std::move(items));
  }

  Scene welcomeScene() const {
    const auto tile = [&](const std::string& name, Action action) {
      return Tiles::Tile{"teach-" + name, say("builder." + name),
                         say("builder." + name + (name == "set" ? "-tile-about" : "-about")),
                         std::move(action)};
    };
    Scene scene;
    scene.layout = Layout::List;
    const Tiles ways{{tile("new-assignment", beginning(Purpose::Assignment)),
                      tile("new-deck", beginning(Purpose::Deck)), tile("set", goToSets())}};
    scene.panels = {
        panel("begin", say("builder.welcome"),
              {body(say("builder.welcome-about")), ways,
               Controls{{}, {button("teach-open", say("builder.open-file"), emitting("open-file"))}}})};
    Tiles offered;
    for (Draft& sample : samples()) {
      const Outline outline = readOutline(sample.text).value_or(Outline());
      offered.tiles.push_back({.id = "teach-sample-" + sample.id,
                               .title = titleOf(sample.text, context_.language),
                               .text = parseProse(valueAt(outline.front, {"summary"}, context_.language)),
                               .action = taking(sample.text),
                               .figure = sketchOf(outline),
                               .status = pointsInWords(pointsOf(outline, -1), context_.language)});
    }
    if (!offered.tiles.empty())
      scene.panels.push_back(panel("samples", say("builder.or-sample"), {std::move(offered)}));
    return scene;
  }

  Scene unreadyScene(std::string_view why) const {
    Scene scene;
    scene.layout = Layout::List;
    scene.panels = {panel("unready", titleOf(checked_->text, context_.language), status())};
    scene.panels[0].blocks.insert(scene.panels[0].blocks.begin(), body(say(why)));
    return scene;
  }

  Scene textScene() const {
    Control area = field("teach-text", {}, checked_->text, typing(context_));
    area.kind = Control::Kind::TextArea;
    area.spoken = plainText(say("builder.text-name"));
    // The fault comes first, where it stays in sight however long the outline is.
    Panel outline = panel(std::string(kOutlinePanel), say("builder.outline"), status());
    if (const Result<Outline>& read = checked_->outline; read && draft_) {
      const auto lineOf = [&](int item) { return goToLine(item < 0 ? 1 : read->items[item].line); };
      for (Block& line : outlineBlocks({context_, *read, -2}, checked_->fault, lineOf))
        outline.blocks.push_back(std::move(line));
    }
    if (isBlank()) outline.blocks.emplace_back(note(say("builder.text-about")));
    Scene scene;
    scene.panels = {std::move(outline), panel("text", area.spoken, {Controls{{}, {area}}})};
    scene.panels[1].untitled = true;
    return scene;
  }

  Scene handOutScene() const {
    if (isBlank()) return unreadyScene("builder.nothing-to-hand-out");
    if (checked_->fault) return unreadyScene("builder.mend-to-hand-out");
    if (checked_->progress()) return unreadyScene("builder.checked-first");
    Control share = button("teach-share", say("builder.share"), previewing(true));
    share.primary = true;
    const bool marked = checked_->lesson->marked;
    Scene scene;
    scene.panels = {panel("share", say("builder.for-students"),
                          {body(say("builder.share-about", {titleOf(checked_->text, context_.language)})),
                           Controls{{}, {std::move(share)}}}),
                    panel("save", say("builder.for-you"),
                          {body(say(marked ? "builder.save-about" : "builder.save-deck-about")),
                           Controls{{}, {button("teach-save", say("builder.save"), saveDraft)}}}),
                    panel("scorm", say("builder.course-system"), scormBlocks(checked_->text, context_)),
                    panel("paper", say("builder.paper"), paperBlocks(checked_->text, context_))};
    for (Block& block : warning()) scene.panels[0].blocks.push_back(std::move(block));
    std::erase_if(scene.panels, [](const Panel& made) { return made.blocks.empty(); });
    for (Panel& made : scene.panels) made.half = true;
    return scene;
  }

  std::string_view page_;
  ViewContext context_;
  std::optional<Draft> draft_;
  std::shared_ptr<CheckedDraft> checked_;
  bool stopped_ = false;
};

}  // namespace

OpenedView openDraftPage(std::string_view page, const ViewContext& context) {
  return std::make_unique<DraftPage>(page, context);
}

}  // namespace bayesball::teaching
