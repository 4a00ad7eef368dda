#include "tests/web/ui/support/misreadings.h"

#include <algorithm>
#include <set>

#include "core/inference/engine/posterior.h"
#include "core/scene/narrator.h"
#include "core/scene/scene.h"
#include "web/ui/fonts.h"
#include "web/ui/graph/drawing.h"

namespace bayesball::ui {
namespace {

using Faults = std::vector<std::string>;

std::string unspaced(std::string text) {
  std::erase(text, ' ');
  return text;
}

std::string lettersOf(const std::u32string& glyphs) {
  std::string letters;
  for (const char32_t glyph : glyphs) letters += glyphText(glyph);
  return unspaced(letters);
}

std::string lettersOf(const Box& box) {
  std::string letters;
  for (const Ink& ink : box.inks) letters += lettersOf(ink.glyphs);
  return letters;
}

void addNames(const Formula& formula, std::set<std::string>& names) {
  using Kind = Formula::Kind;
  if (formula.kind == Kind::Name || formula.kind == Kind::Symbol || formula.kind == Kind::Script) {
    names.insert(plainText(formula));
    return;
  }
  for (const Formula& child : formula.children) addNames(child, names);
}

/// Read from the words, and not from what the figure says that they are about.
NodeSet namedIn(const Text& text, const Diagram& diagram) {
  std::set<std::string> names;
  for (const Span& span : text.spans) addNames(span.formula, names);
  Network named;
  for (const Shape& shape : diagram.shapes) addVariable(named, {shape.name});
  const Narrator narrator(diagram.model ? *diagram.model : named, Language::English);
  NodeSet nodes = allShapes(diagram);
  std::erase_if(nodes, [&](NodeId node) {
    return !names.contains(plainText(narrator.variable(node))) &&
           !names.contains(plainText(narrator.value(node)));
  });
  return nodes;
}

float gapBetween(const Rect& rect, const NodeShape& shape) {
  const ImVec2 centre = centreOf(shape.rect);
  return shape.distanceTo(
      {std::clamp(centre.x, rect.x, rect.right()), std::clamp(centre.y, rect.y, rect.bottom())});
}

/// The part of a control that the containers around it leave.
Rect clipOf(const Screen& screen, const ControlRecord& control) {
  Rect clip{0, 0, screen.environment.width, screen.environment.height};
  for (const ControlRecord* outer = screen.find(control.parent); outer != nullptr;
       outer = screen.find(outer->parent))
    clip = intersection(clip, outer->rect);
  return clip.inset(-1, -1);
}

class GraphReader {
 public:
  GraphReader(const Drawing& drawing, Rect window, Language language)
      : drawing_(&drawing), figure_(drawing.figure), window_(window), language_(language) {}

  bool inSight(NodeId node) const {
    return encloses(window_.inset(2, 2), around(centreOf(drawing_->nodes[node].rect), 0, 0));
  }

  bool names(NodeId node) const {
    const NodeShape& shape = drawing_->nodes[node];
    const Rect inner = around(centreOf(shape.rect), shape.name.width, shape.name.height());
    if (spells(lettersOf(shape.name), node) && encloses(window_.inset(-3, -3), inner)) return true;
    return std::ranges::any_of(drawing_->labels, [&](const PlacedText& label) {
      return spells(lettersOf(label.box), node) && takenFor(label) == NodeSet{node};
    });
  }

  void checkLabels(Faults& faults) const {
    for (const PlacedText& label : drawing_->labels) {
      if (label.node == kNoNode) continue;
      const std::string letters = lettersOf(label.box);
      const NodeSet owners = takenFor(label);
      if (owners.size() != 1 || !isTrueOf(letters, owners[0])) faults.push_back(letters + " can be misread");
      if (!encloses(window_, label.rect)) faults.push_back(letters + " is out of sight");
      for (const PlacedText& other : drawing_->labels) {
        const bool bare = !label.boxed && !other.boxed;
        if (&other != &label && other.rect.overlaps(bare ? label.rect.inset(-10, -4) : label.rect))
          faults.push_back(letters + " runs into " + lettersOf(other.box));
      }
    }
  }

 private:
  const Shape& shape(NodeId node) const { return figure_->diagram->shapes[node]; }

  /// Whether the letters start with the node's whole name.
  bool spells(const std::string& letters, NodeId node) const {
    const Box typeset = nameBox(shape(node), {0, 13, 0});
    return letters.starts_with(isCut(typeset) ? unspaced(shape(node).name) : lettersOf(typeset));
  }

  /// Whether the letters are made of what there is to say of the node, with any part left out.
  bool isTrueOf(const std::string& letters, NodeId node) const {
    const bool hasBall = figure_->ball && figure_->ball->to == node;
    std::set<std::string> rests = {letters};
    // The caption of a node that has become a factor starts with its name, which is typeset.
    std::string caption = unspaced(figure_->nodes[node].caption);
    if (!shape(node).alias.empty() && caption.starts_with(unspaced(shape(node).name)))
      caption.replace(0, unspaced(shape(node).name).size(),
                      lettersOf(nameBox({shape(node).name}, {0, 13, 0})));
    for (const std::string& part :
         {unspaced(shape(node).name), lettersOf(nameBox(shape(node), {0, 13, 0})),
          unspaced(inLanguage(shape(node).label, language_).substr(0, 120)),
          unspaced(figure_->nodes[node].caption), caption, hasBall ? unspaced(figure_->ball->caption) : ""}) {
      for (const std::string& rest : std::set(rests)) {
        if (rest.starts_with(part)) rests.insert(rest.substr(part.size()));
      }
    }
    return rests.contains("");
  }

  /// The nodes that a label can be read with: the one that its leader touches, or those about as near as any.
  NodeSet takenFor(const PlacedText& label) const {
    if (label.pointsOut) return inSight(label.node) ? NodeSet() : NodeSet{label.node};
    const Rect from = label.leader ? around(label.leader->to, 0, 0) : label.rect;
    std::vector<float> gaps;
    for (const NodeShape& shape : drawing_->nodes) gaps.push_back(gapBetween(from, shape));
    if (const auto& ball = drawing_->ball; ball && lettersOf(label.box) == unspaced(figure_->ball->caption)) {
      const float radius = ball->radius + 2;
      float& gap = gaps[figure_->ball->to];
      gap = std::min(gap, gapBetween(from, {around(ball->rest, 2 * radius, 2 * radius), radius}));
    }
    const float reach = label.leader ? 0.5F : std::ranges::min(gaps) + 6;
    NodeSet nodes = allShapes(*figure_->diagram);
    std::erase_if(nodes, [&](NodeId node) { return gaps[node] > reach; });
    return nodes;
  }

  const Drawing* drawing_;
  const Figure* figure_;
  Rect window_;
  Language language_;
};

void checkGraph(const Screen& screen, const Scene& scene, bool cameraFollows, Faults& faults) {
  const ControlRecord& surface = *screen.find("app-graph");
  if (!inView(screen, surface)) faults.emplace_back("the graph is not all in view");
  const Drawing& drawing = screen.app.drawing();
  const Diagram& diagram = *drawing.figure->diagram;
  const Rect window{0, 0, surface.rect.width, surface.rect.height};
  const GraphReader reader(drawing, window, screen.app.session().language);
  reader.checkLabels(faults);

  const NodeSet asked = namedIn(scene.question, diagram);
  for (const NodeId node : asked) {
    if (!reader.names(node)) faults.push_back("the question's " + diagram.name(node) + " has no name");
  }
  for (const NodeId node : namedIn(scene.sentence, diagram)) {
    if (!reader.names(node)) faults.push_back("the step's " + diagram.name(node) + " has no name");
    if (cameraFollows && !contains(asked, node) && !reader.inSight(node))
      faults.push_back("the step's " + diagram.name(node) + " is out of sight");
  }
  if (cameraFollows && scene.figure.ball &&
      !(drawing.ball &&
        encloses(window.inset(drawing.ball->radius, drawing.ball->radius), around(drawing.ball->rest, 0, 0))))
    faults.emplace_back("the ball is out of sight");
}

void checkNumbers(const Screen& screen, const std::vector<DrawnText>& texts, Faults& faults) {
  for (const ControlRecord& control : screen.app.controls()) {
    if (!control.id.starts_with("cell-") && !(control.id.starts_with("entry-") && control.selected)) continue;
    const Rect clip = clipOf(screen, control);
    const bool scrolledAway = clip.width <= 2 || clip.height <= 2;
    if (!scrolledAway && (control.rect.x < clip.x || control.rect.right() > clip.right()))
      faults.emplace_back("a column of values is out of sight");
    if (!control.selected || !control.id.starts_with("cell-")) continue;
    // A phone has the lit number under the graph, and its tables further down.
    if (screen.environment.width >= size::kTwoColumns && !inView(screen, control))
      faults.emplace_back("the lit cell is out of sight");
    std::string number = control.label.substr(control.label.rfind(')') + 2);
    number.resize(std::min(number.size(), number.find_first_not_of("0123456789.")));
    const auto seen = std::ranges::count_if(texts, [&](const DrawnText& text) {
      return lettersOf(text.glyphs) == number && encloses(text.visible.inset(-1, -1), text.rect);
    });
    if (seen == 0) faults.emplace_back("the lit number is out of sight");
  }
}

void checkInvitation(const Screen& screen, const std::vector<DrawnText>& texts, Faults& faults) {
  std::string page;
  for (const DrawnText& text : texts) page += lettersOf(text.glyphs);
  const bool hasStates = std::ranges::any_of(
      screen.app.controls(), [](const ControlRecord& control) { return control.id.contains("-state-"); });
  if (page.contains("Clickastate") && !hasStates) faults.emplace_back("there is no state to click");
}

}  // namespace

bool inView(const Screen& screen, const ControlRecord& control) {
  return encloses(clipOf(screen, control), control.rect);
}

std::vector<std::string> misreadingsOf(Screen& screen, bool cameraFollows) {
  screen.frame();
  while (screen.app.nextFrameIn() == 0) screen.frame();
  std::vector<DrawnText> texts;
  screen.frame(&texts);
  Faults faults;
  checkGraph(screen, screen.app.scene(), cameraFollows, faults);
  checkNumbers(screen, texts, faults);
  checkInvitation(screen, texts, faults);
  return faults;
}

}  // namespace bayesball::ui
