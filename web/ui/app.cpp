#include "web/ui/app.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "core/app/attributes.h"
#include "core/app/coursework.h"
#include "core/app/editor/editor.h"
#include "core/app/navigation.h"
#include "core/app/share_dialog.h"
#include "core/export/exports.h"
#include "core/formats/examples.h"
#include "web/ui/blocks/blocks.h"
#include "web/ui/earlier_work.h"
#include "web/ui/header.h"
#include "web/ui/imgui_frame.h"
#include "web/ui/layout/page.h"
#include "web/ui/layout/slide.h"
#include "web/ui/motion/animator.h"
#include "web/ui/opening.h"
#include "web/ui/popups.h"

namespace bayesball::ui {
namespace {

/// Of each frame, for a walkthrough's unfinished work.
constexpr double kWorkSeconds = 0.03;

/// From units of length to CSS pixels.
void magnify(ControlRecord& control, float factor) {
  for (float* length :
       {&control.rect.x, &control.rect.y, &control.rect.width, &control.rect.height, &control.fontSize,
        &control.contentWidth, &control.contentHeight, &control.scrollX, &control.scrollY})
    *length *= factor;
}

}  // namespace

struct App::Parts {
  /// Which scene is on show.
  struct Place {
    std::string stop;
    int model = 0;
    int step = 0;
    Params question;
  };

  Presenter presenter;
  Interaction interaction;
  GraphView graph;
  Player player;
  Fitter fitter;
  Animator animator;
  Picture floating;
  Options options;
  std::optional<Params> attributes;
  std::optional<Error> modelError;  ///< Why the page's own model could not be read.
  bool fetching = false;  ///< The page's own model has yet to come, and nothing is to be said of it.
  Params provided;
  std::string busyKey;
  double busyFraction = 0;
  Environment environment;  ///< In units of length, each of which is `magnification` CSS pixels.
  float magnification = 1;
  std::vector<ControlRecord> magnified;
  bool presenting = false;
  bool blanked = false;
  bool moving = false;
  bool playsWhenSeen = false;

  /// The last layout, what it refers to, and what it was made for.
  std::vector<Piece> layers;
  std::shared_ptr<const Shown> shown;
  std::vector<Block> dialogBlocks;
  std::array<float, 6> screen{};
  int laidOutVersion = -1;
  bool stale = true;
  Place place;
  int epoch = 0;
  /// How the next scene is to take over, as far as what the student did can tell.
  Change asked = Change::None;

  Commands commands() {
    return {&presenter, [this](std::string_view id) { openDialog(id); },
            [this](ThemeChoice theme) { options.theme = theme; }, [this](bool on) { present(on); }};
  }

  void present(bool on) {
    presenting = on;
    blanked = false;
    interaction.openMenu.clear();
    interaction.dialog.clear();
    asked = Change::Cut;
    stale = true;
  }

  Metrics metrics() const { return metricsFor(environment.width, environment.height, environment.touch); }

  void openDialog(std::string_view id) {
    interaction.dialog = id;
    interaction.scrolls.erase("app-dialog");
    provided.clear();
    player.pause();
    if (id == "share" || id == "earlier-work") presenter.emit(std::string(id));
  }

  Space space() const {
    return {.width = environment.width,
            .height = environment.height,
            .metrics = metrics(),
            .language = presenter.session().language,
            .questionLocked = options.questionLocked || presenting,
            .epoch = epoch,
            .presenting = presenting};
  }

  /// Says what is amiss in the page's attributes, and then in its model.
  void warnOfPage(std::vector<Message> warnings) {
    if (auto misnamed = misnamedAttribute(attributes.value_or(Params()), presenter.document()))
      warnings.insert(warnings.begin(), std::move(*misnamed));
    presenter.notify(warningsText(warnings, presenter.session().language));
  }

  /// Shows the page's own model, or keeps the one on screen and says what is wrong.
  void showPageModel(Result<Network> model, const std::vector<Message>& warnings,
                     std::string_view fileName = {}) {
    modelError.reset();
    if (model) {
      Document placed;
      setModel(placed, std::move(*model));
      Document document = documentOf(attributes.value_or(Params()), placed.model);
      document.identity.fileName = withoutExtensions(fileName);
      showFromPage(presenter, std::move(document), false);
      warnOfPage(warnings);
    } else if (presenter.document().model->size() == 0) {
      modelError = model.error();
      presenter.notify({});
    } else {
      presenter.notify(describe(model.error(), presenter.session().language), true);
    }
  }

  /// With no model to show, the error takes the whole box.
  bool onlyError() const {
    return modelError && presenter.document().model->size() == 0 && !options.header();
  }

  Piece errorPiece(const Error& error) {
    const Space inner = space().narrowed(environment.width - 36);
    dialogBlocks = {Paragraph{presenter.say("app.bad-model"), Paragraph::Style::Heading},
                    Paragraph{describe(error, inner.language), Paragraph::Style::Callout, Tone::Bad}};
    Group group;
    group.add(blocksPiece(dialogBlocks, inner, "app-error"), 0, 16);
    return pane("app-error", plainText(presenter.say("app.problem")), group.finish(),
                {environment.width, environment.height}, 0, 18);
  }

  Piece dialog() {
    const std::string& id = interaction.dialog;
    const bool saving = id.starts_with(kSaveDialog);
    const auto body = [&](const Space& inner) {
      if (id == "earlier-work") return earlierWorkPiece(provided, inner);
      dialogBlocks = saving ? saveDialog(commands(), id.substr(kSaveDialog.size()))
                            : shareDialog(presenter.session(), provided);
      return blocksPiece(dialogBlocks, inner, "app-dialog");
    };
    const char* title = saving ? "app.save" : id == "share" ? "app.share" : "app.earlier-work";
    return dialogPiece(presenter.say(title), body, space(), [this] { interaction.dialog.clear(); });
  }

  /// Next and Back move, and so does a click that changes the scene. A seek, a drag, typing, and going to
  /// another view or model cut.
  Change changeTo(const Place& next, const std::shared_ptr<const Shown>& nextShown) const {
    const bool sameQuestion = next.question == place.question;
    const bool seeks = next.step != place.step &&
                       (asked != Change::Forward || (sameQuestion && std::abs(next.step - place.step) > 1));
    if (next.stop != place.stop || next.model != place.model || seeks || presenter.view().editsModel)
      return Change::Cut;
    if (asked != Change::Forward) return asked;
    // A key that can go no further leaves a move that is under way alone.
    if (shown == nextShown) return Change::None;
    return sameQuestion && next.step == place.step - 1 ? Change::Backward : Change::Forward;
  }

  Change layOut() {
    const Document& document = presenter.document();
    Place next{historyStopOf(document), presenter.modelVersion(), presenter.step(), document.question};
    const Change change = changeTo(next, presenter.shown());
    if (next.stop != place.stop || next.model != place.model || next.step != place.step) ++epoch;
    place = std::move(next);
    layers.clear();
    shown = presenter.shown();
    if (blanked) {
      layers.push_back(blankSlide(space(), [this] { present(true); }));
      return Change::Cut;
    }
    if (modelError && onlyError()) {
      layers.push_back(errorPiece(*modelError));
    } else if (fetching) {
      layers.emplace_back(Group().finish());
    } else {
      if (modelError)
        presenter.notify(describe(*std::exchange(modelError, std::nullopt), presenter.session().language),
                         true);
      layers.push_back(
          pagePiece({&presenter, &graph, &options}, commands(), player, fitter, space(), magnification));
    }
    const float top = (options.header() && !presenting ? headerHeight(space().metrics) : 0) + 8;
    if (!interaction.dialog.empty()) layers.push_back(dialog());
    if (!busyKey.empty()) {
      layers.push_back(busyPiece(
          presenter.say(busyKey), [this] { return busyFraction; },
          [this] {
            if (std::exchange(fetching, false)) presenter.notify({});
            presenter.emit("cancel");
          },
          space(), top));
    } else if (shown->walkthrough->progress()) {
      layers.push_back(busyPiece(
          presenter.say("app.working"), [this] { return shown->walkthrough->progress().value_or(1); },
          [this] { presenter.cancelWork(); }, space(), top));
    } else if (!presenter.session().notice.empty()) {
      layers.push_back(noticePiece(presenter, space(), top));
    }
    return change;
  }

  /// Enter in a table's field goes to the field below it, unless what was typed has been refused.
  void focusCellBelow(const std::string& id) {
    const ControlRecord* from = interaction.find(id);
    if (from == nullptr || !from->inGrid) return;
    const auto& records = interaction.records();
    const auto below = std::ranges::find_if(records, [&](const ControlRecord& record) {
      return record.inGrid && record.parent == from->parent && record.rect.x == from->rect.x &&
             record.rect.y > from->rect.y;
    });
    const bool stays = below == records.end() || !presenter.session().notice.empty();
    presenter.emit("focus", {{"id", stays ? id : below->id}});
  }

  void submit(const std::string& fieldId) {
    const Control* control = findControl(presenter.shown()->scene, fieldId);
    if (control != nullptr && !control->submit.empty())
      interaction.dispatch({Event::Kind::Activate, control->submit});
  }

  /// A press on a node, with the menu of a place in the question open, is an answer to that menu.
  void closeMenu(const Event& event) {
    const bool ofBlank = std::ranges::any_of(
        shown->scene.blanks, [&](const Blank& blank) { return blank.control.id == interaction.openMenu[0]; });
    interaction.openMenu.clear();
    const auto& records = interaction.records();
    const auto pressed = std::ranges::find_if(records, [&](const ControlRecord& record) {
      return record.parent == "app-graph" && encloses(record.rect, {event.x, event.y, 0, 0});
    });
    if (ofBlank && pressed != records.end()) interaction.dispatch({Event::Kind::Activate, pressed->id});
  }

  bool onEscape(const Event& event) {
    if (!interaction.openMenu.empty()) {
      closeMenu(event);
    } else if (!interaction.dialog.empty()) {
      interaction.dialog.clear();
    } else if (presenting) {
      present(false);
    } else if (!presenter.session().notice.empty()) {
      presenter.notify({});
    } else if (presenter.view().editsModel && editor::isConnecting(presenter.document())) {
      presenter.act(editor::toggleConnecting());
    } else if (!presenter.document().pick.empty()) {
      presenter.act(pick(presenter.document().pick));
    } else {
      return false;
    }
    return true;
  }

  bool onKey(const Event& event) {
    const std::string& key = event.text;
    if (key == "Escape") return onEscape(event);
    if (presenting && (key == "Leave" || key == "Blank" || blanked)) {
      // Any key brings a blank screen back, at the step where it was.
      const bool blanks = key == "Blank" && !blanked;
      present(key != "Leave");
      blanked = blanks;
      return true;
    }
    // In a page they scroll the page.
    if (key.starts_with("Page") && !options.full && !presenting) return false;
    if (!interaction.openMenu.empty() || !interaction.dialog.empty()) return false;
    if (key == "Enter") focusCellBelow(event.id);
    if (key == "Enter") submit(event.id);
    if (key == "Undo" && presenter.history().canUndo()) {
      presenter.undo();
      return true;
    }
    if (key == "Redo" && presenter.history().canRedo()) {
      presenter.redo();
      return true;
    }
    if (key == "Delete" && presenter.view().editsModel) {
      presenter.act(editor::deleteSelectedEdge());
      return true;
    }
    const bool steps = (options.player || presenting) && !options.stepLocked;
    return key == "Enter" || (steps && player.onKey(presenter, key));
  }
};

App::App() : parts_(std::make_unique<Parts>()) {}
App::~App() = default;

void App::configure(const Params& attributes) {
  Parts& app = *parts_;
  const std::optional<Params> before = std::exchange(app.attributes, attributes);
  const auto changed = [&](std::initializer_list<std::string_view> keys) {
    return !before || std::ranges::any_of(keys, [&](std::string_view key) {
      return param(*before, key, "\n") != param(attributes, key, "\n");
    });
  };
  const ThemeChoice theme = app.options.theme;
  app.options = optionsOf(attributes);
  if (!changed({"theme"})) app.options.theme = theme;
  if (changed({"speed"})) app.player.speed = app.options.speed;
  if (changed({"present"})) app.present(app.options.present);
  if (changed({"lang"})) app.presenter.setLanguage(languageOf(param(attributes, "lang")));

  if (param(attributes, "src").empty()) app.fetching = false;
  if (changed({"model", "example"})) {
    std::vector<Message> warnings;
    Result<Network> model = modelOf(attributes, warnings);
    app.fetching = !param(attributes, "src").empty() && model && model->size() == 0;
    app.showPageModel(std::move(model), warnings);
  } else if (changed({"view"}) || questionOf(before.value_or(Params())) != questionOf(attributes)) {
    Document next = documentOf(attributes, app.presenter.document().model);
    if (!choosesView(before.value_or(Params()), attributes)) next.view = app.presenter.document().view;
    showFromPage(app.presenter, std::move(next), true);
    app.warnOfPage({});
  } else if (changed({"step"})) {
    seek(documentOf(attributes, app.presenter.document().model).step);
  }
  if (changed({"autoplay"})) {
    app.playsWhenSeen = app.options.autoplay;
    app.player.pause();
  }
  app.asked = Change::Cut;
  app.stale = true;
}

void App::open(Result<ReadModel> read, bool asEdit, std::string_view fileName) {
  Parts& app = *parts_;
  app.stale = true;
  app.fetching = false;
  if (asEdit) {
    if (read) app.player.pause();
    showFromFile(app.presenter, std::move(read), fileName);
  } else if (read) {
    app.showPageModel(std::move(read->network), read->warnings, fileName);
  } else {
    app.showPageModel(std::unexpected(read.error()), {});
  }
}

void App::openLesson(std::string text, bool asEdit) {
  Parts& app = *parts_;
  Params attributes = asEdit ? Params() : app.attributes.value_or(Params());
  attributes["model"] = std::move(text);
  Document next = documentOf(attributes, app.presenter.document().model);
  if (next.model->size() == 0) setModel(next, loadExample("lateness").value_or(Network()));
  app.fetching = false;
  app.stale = true;
  app.modelError.reset();
  app.player.pause();
  showFromPage(app.presenter, std::move(next), asEdit);
  if (!asEdit) app.warnOfPage({});
}

void App::restore(Document document, Source source) {
  Parts& app = *parts_;
  app.player.pause();
  app.interaction.dialog.clear();
  app.fetching = false;
  app.modelError.reset();
  if (source == Source::Link) {
    showFromLink(app.presenter, document);
  } else {
    showFromStorage(app.presenter, std::move(document));
  }
}

void App::clearHistory() { parts_->presenter.clearHistory(); }

void App::goToPlace(const Document& place) {
  parts_->player.pause();
  parts_->interaction.dialog.clear();
  parts_->presenter.goToPlace(place);
  parts_->presenter.act([](Session& session, std::string_view) { takeAnswers(session, true); });
}

void App::revealModel() {
  Presenter& presenter = parts_->presenter;
  if (presenter.view().ownModel) presenter.switchView(viewFor(*presenter.document().model).id);
}

bool App::namesContent() const { return bayesball::namesContent(parts_->attributes.value_or(Params())); }

void App::setProgress(Params progress) { parts_->presenter.setProgress(std::move(progress)); }
void App::resume() { resumeWork(parts_->presenter); }
void App::setKeptLessons(const Params& titles) { parts_->presenter.setKeptLessons(titles); }

void App::notify(const Message& message) { parts_->presenter.notify(describe(message, session().language)); }

void App::setBusy(std::string_view key, double fraction) {
  parts_->stale = parts_->stale || parts_->busyKey != key;
  parts_->busyKey = key;
  parts_->busyFraction = fraction;
}

void App::provide(Params values) {
  parts_->provided = std::move(values);
  parts_->stale = true;
}

bool App::send(const Event& sent) {
  Parts& app = *parts_;
  Event event = sent;
  event.x /= app.magnification;
  event.y /= app.magnification;
  using Kind = Event::Kind;
  if (event.kind == Kind::Hover) return std::exchange(app.interaction.hover, event.id) != event.id;
  if (event.kind == Kind::Focus) return false;
  const Document before = app.presenter.document();
  const bool isStep = event.kind == Kind::Activate || event.kind == Kind::Key || event.kind == Kind::Commit;
  if (event.kind != Kind::Scroll && app.asked != Change::Cut)
    app.asked = isStep ? Change::Forward : Change::Cut;
  const bool handled = app.interaction.dispatch(event) || (event.kind == Kind::Key && app.onKey(event));
  if (before.question != app.presenter.document().question || before.view != app.presenter.document().view)
    app.player.pause();
  app.stale = app.stale || (handled && (event.kind == Kind::Activate || event.kind == Kind::Key));
  return handled;
}

void App::frame(const Environment& environment, std::vector<DrawnText>* audit) {
  Parts& app = *parts_;
  const float magnification = magnificationFor(environment.width, environment.height);
  magnifyImGuiFrame(magnification);
  app.magnification = magnification;
  app.environment = environment;
  app.environment.width /= magnification;
  app.environment.height /= magnification;
  if (std::exchange(app.playsWhenSeen, false) && !environment.reducedMotion) app.player.play(app.presenter);
  const bool working = app.presenter.working();
  const int step = app.presenter.step();
  if (!working) app.player.tick(app.presenter, environment.seconds);
  if (app.presenter.step() != step) app.asked = Change::Forward;

  const std::array screen{environment.width,
                          environment.height,
                          pixelRatio(),
                          static_cast<float>(environment.touch),
                          static_cast<float>(dark()),
                          static_cast<float>(session().language)};
  if (std::exchange(app.screen, screen) != screen) {
    app.asked = Change::Cut;
    app.stale = true;
  }
  // One or the other: on a large network, the two together would hold the page too long.
  Change change = app.asked == Change::Cut ? Change::Cut : Change::None;
  const bool laysOut = std::exchange(app.stale, false) || app.presenter.version() != app.laidOutVersion;
  if (laysOut) change = app.layOut();
  app.laidOutVersion = app.presenter.version();
  if (!laysOut) app.presenter.work(kWorkSeconds);
  // The answer that has just been worked out moves in like any other.
  app.asked = working && !app.presenter.working() ? Change::Forward : Change::None;

  const Rect whole{0, 0, app.environment.width, app.environment.height};
  Frame frame{Painter(app.animator.sheet(), themeOf(dark()), whole, audit),
              &app.interaction,
              &app.presenter,
              app.metrics(),
              environment.seconds,
              environment.reducedMotion};
  frame.paint.fill(whole, frame.paint.theme.page,
                   app.options.full || app.presenting ? 0 : size::kCardRadius + 4);
  app.interaction.beginFrame();
  app.layers.front().draw(frame, 0, 0);
  // Menus, dialogs and notices take no part in a move.
  frame.paint.continueIn(app.floating);
  for (const Piece& layer : std::span(app.layers).subspan(1)) layer.draw(frame, 0, 0);
  drawMenu(frame, app.space());
  render(app.animator.advance(change, {environment.seconds, app.player.speed, environment.reducedMotion}));
  render(app.floating);
  app.moving = frame.moving || app.animator.moving() || working || app.presenter.working();

  app.magnified = magnification == 1 ? std::vector<ControlRecord>() : app.interaction.records();
  for (ControlRecord& control : app.magnified) magnify(control, magnification);
}

double App::nextFrameIn() const {
  return parts_->moving ? 0 : parts_->player.dueIn(parts_->environment.seconds);
}

float App::preferredHeight(const Environment& environment) {
  if (parts_->onlyError() && parts_->options.height == 0)
    return environment.width < size::kTwoColumns ? 220 : 150;
  return pageHeight(parts_->options, metricsFor(environment.width, kUnbounded, environment.touch),
                    environment.width);
}

const std::vector<ControlRecord>& App::controls() const {
  return parts_->magnification == 1 ? parts_->interaction.records() : parts_->magnified;
}

const Scene& App::scene() const { return parts_->presenter.shown()->scene; }
const Drawing& App::drawing() const { return parts_->graph.drawing(); }
const Picture& App::picture() const { return parts_->animator.shown(); }
bool App::presenting() const { return parts_->presenting; }
bool App::inMotion() const { return parts_->animator.moving(); }

bool App::dark() const {
  const ThemeChoice theme = parts_->options.theme;
  return theme == ThemeChoice::Dark || (theme == ThemeChoice::Auto && parts_->environment.prefersDark);
}

std::vector<Effect> App::takeEffects() { return parts_->presenter.takeEffects(); }
const Session& App::session() const { return parts_->presenter.session(); }
int App::step() const { return parts_->presenter.step(); }
int App::stepCount() const { return parts_->presenter.stepCount(); }

void App::seek(int step) {
  parts_->asked = Change::Cut;
  parts_->presenter.seek(step);
}

int App::sceneVersion() const { return parts_->presenter.version(); }

std::string App::announcement() const {
  if (parts_->fetching) return {};
  if (parts_->modelError && parts_->onlyError()) return describe(*parts_->modelError, session().language);
  return plainText(session().notice.empty() ? narration(parts_->presenter.shown()->scene) : session().notice);
}

Markup App::textVersion() const {
  if (parts_->fetching || parts_->onlyError()) return {"div", {}, {}, {}};
  return bayesball::textVersion(parts_->presenter.shown()->scene, session().language);
}

}  // namespace bayesball::ui
