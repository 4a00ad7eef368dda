#include "web/ui/header.h"

#include <algorithm>
#include <utility>

#include "core/app/home.h"
#include "core/app/original.h"
#include "core/app/own_data.h"
#include "core/app/views.h"
#include "core/base/strings.h"
#include "core/teaching/pages.h"
#include "core/teaching/teach_view.h"
#include "core/views/kit/notation.h"
#include "web/ui/blocks/controls.h"

namespace bayesball::ui {
namespace {

constexpr float kTabGap = 2;
constexpr float kBrandWidth = 104;

/// The menu of examples bears the name of the model on screen, or as much of it as fits.
Control namedExamplesMenu(const Commands& commands, const Space& space) {
  constexpr std::size_t kLongestName = 22;
  Control control = examplesMenu(commands);
  const std::string name = nameOfModel(commands.presenter->document(), space.language);
  if (name.empty() || commands.presenter->view().ownModel || space.metrics.narrow) return control;
  std::size_t end = 0;
  const std::size_t most =
      space.language == Language::Korean || space.width < 1100 ? kLongestName * 2 / 3 : kLongestName;
  for (std::size_t letters = 0; letters < most && end < name.size(); ++letters) nextCodePoint(name, end);
  control.spoken = plainText(control.label) + ": " + name;
  control.label = end < name.size() ? std::string(trim(name.substr(0, end))) + "…" : name;
  return control;
}

/// The buttons on the right, of which the first `shown` stand in the bar. The rest go into a menu, with the
/// notation and the theme.
Piece actionsPiece(const Commands& commands, const Options& options, const Space& space, std::size_t shown) {
  const Presenter& presenter = *commands.presenter;
  const bool home = presenter.view().id == kHomeView.id;
  std::vector<Control> all;
  std::vector<Control> more;
  if (home && options.file) {
    all = {openFileButton(commands), newModelButton(commands)};
    all[0].label = presenter.say("app.open-a-file");
    all[1].label = presenter.say("app.draw-a-network");
  }
  const bool teaches = presenter.view().id == teaching::kViewId;
  const bool previews = teaching::isPreview(presenter.document());
  // A widget in a page may have no last menu, so there its File menu has these.
  const std::vector<Control> adding =
      options.questionLocked ? std::vector<Control>() : addingButtons(commands);
  std::vector<Control> forInstructors = options.full ? std::vector<Control>() : adding;
  if (!options.questionLocked) forInstructors.push_back(instructorsButton(commands));

  if (teaches || previews) all.push_back(wayBackButton(commands));
  if (options.examples && !teaches && !previews) all.push_back(namedExamplesMenu(commands, space));
  if (options.file) (home ? more : all).push_back(fileMenu(commands, std::move(forInstructors)));
  if (options.edit && !home && !teaches && !previews) all.push_back(editButton(commands));
  if (options.presentButton && !home && !teaches && !presenter.view().editsModel)
    all.push_back(presentButton(commands));
  if (options.share && !home && !teaches) all.push_back(shareButton(commands));
  if (options.language) all.push_back(languageButton(commands));

  std::vector<Piece> pieces;
  for (std::size_t i = 0; i < all.size(); ++i) {
    // The language can always be changed on the first screen, by one who cannot read the menu's name.
    if (i < shown || all[i].primary || (home && options.language && i + 1 == all.size())) {
      pieces.push_back(buttonPiece(std::move(all[i]), space));
    } else {
      more.push_back(std::move(all[i]));
    }
  }
  if (options.full && options.file) more.insert(more.end(), adding.begin(), adding.end());
  if (options.full && !options.questionLocked && presenter.view().chapter != Chapter::None)
    more.push_back(notationMenu(space.language, presenter.document().question));
  if (options.full) more.push_back(themeMenu(commands, options.theme));
  if (!more.empty())
    pieces.push_back(buttonPiece(menu("menu-more", presenter.say("app.menu"), std::move(more)), space,
                                 {.icon = Icon::Dots}));
  return flow(std::move(pieces), kUnbounded, 6, 0);
}

/// The menu of chapters, and the views of the open one: as many tabs as fit, and a menu of the others, which
/// names the open view if it is there. Without room for tabs, the one menu has all the views.
Piece viewsPiece(const Commands& commands, const Options& options, const Space& space) {
  const Presenter& presenter = *commands.presenter;
  std::vector<Control> buttons;
  for (const View* view : views()) {
    if (view->chapter == presenter.view().chapter) buttons.push_back(viewButton(commands, view->id));
  }
  const auto open =
      static_cast<std::size_t>(std::ranges::find(buttons, true, &Control::selected) - buttons.begin());
  const ButtonStyle tab{.look = ButtonStyle::Look::Tab};
  const Space unbounded = space.narrowed(kUnbounded);
  std::vector<Piece> tabs = {buttonPiece(chaptersMenu(commands, false, options.full), unbounded)};
  tabs[0].width += 4;
  for (const Control& control : buttons) tabs.push_back(buttonPiece(control, unbounded, tab));

  for (; tabs.size() > 1 && !space.metrics.narrow; tabs.pop_back()) {
    const std::size_t shown = tabs.size() - 1;
    std::vector<Piece> row = tabs;
    if (shown < buttons.size()) {
      const bool inMenu = open >= shown && open < buttons.size();
      Control more = menu("menu-views", inMenu ? buttons[open].label : presenter.say("app.more"),
                          {buttons.begin() + static_cast<int>(shown), buttons.end()});
      more.selected = inMenu;
      row.push_back(buttonPiece(std::move(more), unbounded, tab));
    }
    Piece piece = flow(std::move(row), kUnbounded, kTabGap, 0);
    if (piece.width <= space.width) return piece;
  }
  return buttonPiece(chaptersMenu(commands, true, options.full), space);
}

/// The app's name, which leads home. A phone has no room for both names, and the model's says more, or the
/// table's.
Piece namePiece(const Commands& commands, const Options& options, const Space& space) {
  const Document& document = commands.presenter->document();
  const std::string title =
      showsItsTable(document) ? document.table->name : nameOfModel(document, space.language);
  const bool brand =
      (options.full && !space.metrics.narrow) || title.empty() || commands.presenter->view().ownModel;
  Piece name =
      textPiece(balanced(clippedGlyphBox(brand ? "Bayesball" : title, Face::SansBold,
                                         brand ? size::kBrand : size::kSentence, Tone::Plain, space.width)));
  if (!brand || !options.full || !options.views) return name;
  const Control home = homeButton(commands);
  return {name.width, name.height,
          [name, home, reach = space.metrics.control()](Frame& frame, float x, float y) {
            frame.addButton(
                {.id = "app-home",
                 .label = "Bayesball: " + plainText(home.label),
                 .rect = around({x + (name.width / 2), y + (name.height / 2)}, name.width + 8, reach)},
                home.action);
            name.draw(frame, x, y);
          }};
}

}  // namespace

float headerHeight(const Metrics& metrics) { return metrics.low ? 48 : metrics.narrow ? 56 : 58; }

Piece headerPiece(const Commands& commands, const Options& options, const Space& space) {
  const float height = headerHeight(space.metrics);
  const float margin = space.metrics.narrow ? 8 : 18;
  const Piece actions = actionsPiece(commands, options, space,
                                     space.metrics.narrow ? 0
                                     : space.width < 900  ? 3
                                     : space.width < 1150 ? 4
                                                          : 8);
  float room = space.width - (2 * margin) - actions.width - size::kControlGap;
  const float brandWidth = options.full && !space.metrics.narrow ? kBrandWidth : 0;
  // The first screen has the chapters on it.
  const bool withViews = options.views && commands.presenter->view().id != kHomeView.id;
  const Piece tabs = withViews ? viewsPiece(commands, options, space.narrowed(room - brandWidth)) : Piece();
  room -= tabs.width + size::kControlGap;
  const bool named = room > 60 && (brandWidth > 0 || space.metrics.narrow || !options.views);

  Group group;
  group.add({space.width, height,
             [height, width = space.width](Frame& frame, float x, float y) {
               frame.paint.fill({x, y, width, height}, frame.paint.theme.card);
               frame.paint.fill({x, y + height - 1, width, 1}, frame.paint.theme.cardBorder);
             }},
            0, 0);
  const auto put = [&](const Piece& piece, float x) { group.add(piece, x, (height - piece.height - 1) / 2); };
  const float right = space.width - margin - actions.width;
  if (named) put(namePiece(commands, options, space.narrowed(room)), margin + (space.metrics.narrow ? 4 : 0));
  put(tabs, space.metrics.narrow ? right - 6 - tabs.width : margin + brandWidth);
  put(actions, right);
  return group.finish();
}

}  // namespace bayesball::ui
