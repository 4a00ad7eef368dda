#include "web/ui/menus.h"

#include <algorithm>
#include <utility>

#include "core/app/coursework.h"
#include "core/app/home.h"
#include "core/app/original.h"
#include "core/app/own_data.h"
#include "core/app/roles.h"
#include "core/export/exports.h"
#include "core/export/file_name.h"
#include "core/formats/examples.h"
#include "core/formats/formats.h"
#include "core/teaching/adding.h"
#include "core/teaching/pages.h"
#include "core/teaching/teach_view.h"

namespace bayesball::ui {
namespace {

/// These commands work through the presenter, so they run once the action that asked for them is over.
Control command(const Commands& commands, std::string id, Text label, std::function<void(Presenter&)> run) {
  return button(std::move(id), std::move(label),
                [presenter = commands.presenter, run = std::move(run)](Session&, std::string_view) {
                  presenter->afterAction([presenter, run] { run(*presenter); });
                });
}

std::string fileName(const Presenter& presenter, std::string_view extension) {
  std::string name = inLanguage(presenter.document().model->title, presenter.session().language);
  std::ranges::replace_if(name, [](char c) { return c == '.' || c == ' '; }, '-');
  if (name.empty()) name = presenter.document().identity.fileName;
  std::ranges::replace_if(name, [](char c) { return std::string_view("\\/:*?\"<>|\n\t").contains(c); }, '-');
  return (name.empty() || name.size() > 120 ? "model" : name) + "." + std::string(extension);
}

void download(Presenter& presenter, std::string name, std::string_view type, std::string text) {
  presenter.emit("download",
                 {{"name", std::move(name)}, {"type", std::string(type)}, {"text", std::move(text)}});
}

const WritableFormat& formatNamed(std::string_view id) {
  return *std::ranges::find(writableFormats(), id, &WritableFormat::id);
}

Control saveMenu(const Commands& commands) {
  std::vector<Control> items;
  for (const WritableFormat& format : writableFormats()) {
    const Text label = std::string(format.name) + " (." + std::string(format.extension) + ")";
    items.push_back(command(
        commands, "app-save-" + std::string(format.id), label, [commands, &format](Presenter& presenter) {
          Result<WrittenModel> written = writeModel(*modelWithRoles(presenter.document()), format.id);
          if (!written) {
            presenter.notify(describe(written.error(), presenter.session().language), true);
          } else if (written->losses.empty()) {
            download(presenter, fileName(presenter, format.extension), "text/plain",
                     std::move(written->text));
          } else {
            commands.openDialog(std::string(kSaveDialog) + std::string(format.id));
          }
        }));
  }
  return menu("menu-save", commands.presenter->say("app.save"), std::move(items));
}

void exportAs(Presenter& presenter, std::string_view kind) {
  const Shown& shown = *presenter.shown();
  const Language language = presenter.session().language;
  const bool solution = kind == "latex" || kind == "markdown";
  if (const auto error = solution ? solutionTooLong(*shown.walkthrough) : std::nullopt)
    return presenter.notify(describe(*error, language), true);
  const Document& document = presenter.document();
  // The open model may have nothing to do with what a view makes of the user's table.
  const bool ofTable = showsItsTable(document);
  const std::string name = !ofTable && showsChangedModel(document) ? nameOfModel(document, language) : "";
  const auto file = [&](std::string_view extension) {
    return ofTable ? fileNameOf({document.table->name, document.view}, extension)
                   : fileName(presenter, extension);
  };
  if (kind == "latex")
    download(presenter, file("tex"), "application/x-tex",
             solutionAsLatex(*shown.walkthrough, language, name));
  if (kind == "markdown")
    download(presenter, file("md"), "text/markdown", solutionAsMarkdown(*shown.walkthrough, language, name));
  if (kind == "tikz") download(presenter, file("tikz"), "application/x-tex", toTikz(shown.scene, language));
  if (kind == "svg")
    download(presenter, file("svg"), "image/svg+xml", printMarkup(toSvg(shown.scene, language)));
  if (kind == "png")
    presenter.emit("png", {{"name", file("png")}, {"svg", printMarkup(toSvg(shown.scene, language))}});
}

Control exportMenu(const Commands& commands) {
  std::vector<Control> items;
  for (const std::string_view kind : {"svg", "png", "tikz", "latex", "markdown"}) {
    items.push_back(command(commands, "app-export-" + std::string(kind),
                            commands.presenter->say("app.export-" + std::string(kind)),
                            [kind](Presenter& presenter) { exportAs(presenter, kind); }));
    const bool solution = kind == "latex" || kind == "markdown";
    items.back().enabled = solution ? !commands.presenter->view().editsModel
                                    : commands.presenter->shown()->scene.figure.diagram != nullptr;
  }
  return menu("menu-export", commands.presenter->say("app.export"), std::move(items));
}

}  // namespace

Control viewButton(const Commands& commands, std::string_view view) {
  Control control =
      command(commands, "view-" + std::string(view), commands.presenter->say("view." + std::string(view)),
              [view](Presenter& presenter) { presenter.switchView(view); });
  control.kind = Control::Kind::Toggle;
  control.selected = commands.presenter->document().view == view;
  return control;
}

Control homeButton(const Commands& commands) {
  Control control = viewButton(commands, kHomeView.id);
  control.kind = Control::Kind::Button;
  return control;
}

Control chaptersMenu(const Commands& commands, bool withViews, bool withHome) {
  const Presenter& now = *commands.presenter;
  const auto nameOf = [&](Chapter chapter) { return now.say("chapter." + std::string(chapterId(chapter))); };
  std::vector<Control> items;
  if (withHome) items.push_back(homeButton(commands));
  for (int index = 0; index <= static_cast<int>(Chapter::Learning); ++index) {
    const auto chapter = static_cast<Chapter>(index);
    std::vector<Control> own;
    for (const View* view : views()) {
      if (view->chapter == chapter) own.push_back(viewButton(commands, view->id));
    }
    if (chapter == Chapter::None) items.insert(items.end(), own.begin(), own.end());
    if (chapter == Chapter::None || own.empty()) continue;
    const std::string id = "chapter-" + std::string(chapterId(chapter));
    const bool open = now.view().chapter == chapter;
    items.push_back(withViews ? menu(id, nameOf(chapter), std::move(own))
                              : button(id, nameOf(chapter),
                                       open ? [](Session&, std::string_view) {} : own.front().action));
    items.back().selected = open;
  }
  const bool listed = findView(now.view().id) != nullptr;
  const Text label = withViews && listed                   ? now.say("view." + std::string(now.view().id))
                     : now.view().chapter == Chapter::None ? now.say("app.chapters")
                                                           : bold(nameOf(now.view().chapter));
  return menu("menu-chapters", label, std::move(items));
}

Control presentButton(const Commands& commands) {
  return command(commands, "app-present", commands.presenter->say("app.present"),
                 [commands](Presenter&) { commands.present(true); });
}

Control newModelButton(const Commands& commands) {
  return command(commands, "app-new", commands.presenter->say("app.new"), [](Presenter& presenter) {
    presenter.openModel({});
    presenter.openEditor();
  });
}

Control openFileButton(const Commands& commands) {
  return command(commands, "app-open", commands.presenter->say("app.open"),
                 [](Presenter& presenter) { presenter.emit("open-file"); });
}

Control examplesMenu(const Commands& commands) {
  const Document& document = commands.presenter->document();
  std::vector<Control> items;
  for (const std::string_view id : exampleIds()) {
    const Label& title = exampleTitles()[items.size()];
    items.push_back(command(
        commands, "app-example-" + std::string(id), inLanguage(title, commands.presenter->session().language),
        [id](Presenter& presenter) { presenter.openModel(loadExample(id).value_or(Network())); }));
    items.back().selected = title == document.model->title && !isChanged(document);
  }
  // The list is longer than a screen, and ends with the examples about causes.
  if (commands.presenter->view().chapter == Chapter::Causes)
    std::ranges::rotate(items, std::ranges::find(items, "app-example-kidney-stones", &Control::id));
  return menu("menu-examples", commands.presenter->say("app.examples"), std::move(items));
}

Control fileMenu(const Commands& commands, std::vector<Control> more) {
  Presenter& now = *commands.presenter;
  Control reset = button("app-reset", now.say("keeping.reset-model"), resetModel);
  reset.enabled = isChanged(now.document());
  Control file = menu("menu-file", now.say("app.file"),
                      {newModelButton(commands), openFileButton(commands),
                       command(commands, "app-earlier-work", now.say("app.earlier-work"),
                               [commands](Presenter&) { commands.openDialog("earlier-work"); }),
                       saveMenu(commands), exportMenu(commands), now.undoButton("app-undo"),
                       now.redoButton("app-redo"), std::move(reset)});
  for (Control& item : more) file.items.push_back(std::move(item));
  return file;
}

std::vector<Control> addingButtons(const Commands& commands) {
  using Adding = Result<void> (*)(Session&);
  const Presenter& now = *commands.presenter;
  const auto adding = [&](std::string id, std::string_view label, Adding add) {
    return command(commands, std::move(id), now.say(label), [commands, add](Presenter& presenter) {
      Result<void> added;
      presenter.act([&](Session& session, std::string_view) {
        added = showsItsTable(session.document) ? fail(ErrorCode::Unsupported, "table.not-in-lesson")
                                                : add(session);
      });
      if (!added) {
        const std::string cause = describe(added.error(), presenter.session().language);
        return presenter.notify(presenter.say("builder.not-added", {cause}), true);
      }
      presenter.offer(
          command(commands, "notice-open", presenter.say("builder.open-draft"), [](Presenter& later) {
            later.switchView(teaching::kViewId);
            later.act(teaching::showLatestItem);
          }));
    });
  };
  std::vector<Control> buttons;
  if (teaching::hasExercise(now.document()))
    buttons.push_back(adding("app-make-exercise", "builder.make-exercise", teaching::addExercise));
  if (now.view().chapter != Chapter::None)
    buttons.push_back(adding("app-add-step", "builder.add-step", teaching::addStep));
  return buttons;
}

Control instructorsButton(const Commands& commands) {
  Control control = viewButton(commands, teaching::kViewId);
  control.kind = Control::Kind::Button;
  return control;
}

Control wayBackButton(const Commands& commands) {
  const Presenter& now = *commands.presenter;
  const bool previewing = teaching::isPreview(now.document());
  const std::string_view view = previewing ? teaching::kViewId : now.latestWorkingView();
  Control control =
      command(commands, previewing ? "app-end-preview" : "app-leave-teach",
              previewing ? now.say("builder.end-preview") : "← " + now.say("view." + std::string(view)),
              [view](Presenter& presenter) { presenter.switchView(view); });
  control.primary = previewing;
  return control;
}

Control editButton(const Commands& commands) {
  const bool editing = commands.presenter->view().editsModel;
  Control control = command(
      commands, "app-edit", commands.presenter->say(editing ? "app.done" : "app.edit"),
      [editing](Presenter& presenter) { editing ? presenter.leaveEditor() : presenter.openEditor(); });
  control.primary = editing;
  return control;
}

Control shareButton(const Commands& commands) {
  return command(commands, "app-share", commands.presenter->say("app.share"),
                 [commands](Presenter&) { commands.openDialog("share"); });
}

Control languageButton(const Commands& commands) {
  return button(
      "app-language", commands.presenter->say("app.other-language"), [](Session& session, std::string_view) {
        session.language = session.language == Language::Korean ? Language::English : Language::Korean;
        session.effects.push_back({"settings", {{"lang", std::string(languageTag(session.language))}}});
      });
}

Control themeMenu(const Commands& commands, ThemeChoice chosen) {
  std::vector<Control> items;
  for (const std::string name : {"auto", "light", "dark"}) {
    const auto choice = static_cast<ThemeChoice>(items.size());
    items.push_back(command(commands, "app-theme-" + name, commands.presenter->say("app.theme-" + name),
                            [=](Presenter& presenter) {
                              commands.chooseTheme(choice);
                              presenter.emit("settings", {{"theme", name}});
                            }));
    items.back().selected = choice == chosen;
  }
  return menu("menu-theme", commands.presenter->say("app.theme"), std::move(items));
}

std::vector<Block> saveDialog(const Commands& commands, std::string_view format) {
  const Presenter& now = *commands.presenter;
  const WrittenModel written = writeModel(*modelWithRoles(now.document()), format).value_or(WrittenModel());
  std::vector<Block> blocks = {Paragraph{now.say("app.losses", {formatNamed(format).name})}};
  for (const Message& loss : written.losses)
    blocks.emplace_back(
        Paragraph{describe(loss, now.session().language), Paragraph::Style::Callout, Tone::Focus});
  Control save = command(
      commands, "app-save-anyway", now.say("app.save-anyway"),
      [commands, extension = formatNamed(format).extension, text = written.text](Presenter& presenter) {
        download(presenter, fileName(presenter, extension), "text/plain", text);
        commands.openDialog("");
      });
  save.primary = true;
  blocks.emplace_back(Controls{{}, {save}});
  return blocks;
}

}  // namespace bayesball::ui
