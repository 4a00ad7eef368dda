#include "tests/support/read_scene.h"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/scene/numbers.h"

namespace bayesball::reading {

void Reading::note(const std::string& id, const Action& action) {
  if (id.empty()) return;
  ids.push_back(id);
  if (action) actions.emplace_back(id, action);
}

void Reading::read(const Formula& formula) {
  note(formula.id, pick(formula.id));
  for (const Formula& child : formula.children) read(child);
}

void Reading::read(const std::vector<Control>& controls) {
  for (const Control& control : controls) {
    text += "[" + plainText(control.label) + (control.selected ? "*" : "") +
            (control.value.empty() ? "" : ": " + control.value) + "] ";
    note(control.id, control.action);
    read(control.items);
  }
}

void Reading::read(const std::vector<Cell>& cells) {
  text += "    ";
  for (const Cell& cell : cells) {
    const std::string words = plainText(cell.text);
    text += (cell.chosen ? "{" + words + "}" : cell.fill != Tone::Plain ? "<" + words + ">" : words) + " ¦ ";
    note(cell.id, cell.action);
  }
  text += "\n";
}

void Reading::operator()(const Paragraph& paragraph) {
  text += "  " + plainText(paragraph.text) +
          (paragraph.badge.empty() ? "" : " (" + plainText(paragraph.badge) + ")") + "\n";
  note(paragraph.id, paragraph.action);
}

void Reading::operator()(const Derivation& derivation) {
  for (const Equation& line : derivation.lines) {
    text += "  " + plainText(line.left) + plainText(line.right) + "\n";
    read(line.right);
  }
}

void Reading::operator()(const Tables& tables) {
  constexpr std::size_t kMostRows = 16;
  for (const Table& table : tables.tables) {
    text += "  " + table.joiner + " " + plainText(table.caption) + "\n";
    read(table.header);
    for (std::size_t row = 0; row < std::min(table.rowCount, kMostRows); ++row) read(table.row(row));
  }
}

void Reading::operator()(const BarChart& chart) {
  for (const Bar& bar : chart.bars) text += "  " + plainText(bar.label) + " ▇ " + plainText(bar.value) + "\n";
}

void Reading::operator()(const Controls& controls) {
  text += "  " + plainText(controls.label) + " ";
  read(controls.controls);
  text += "\n";
}

void Reading::operator()(const Plots& plots) {
  for (const Plot& plot : plots.plots) {
    text += "  plot: " + plainText(plot.caption) + "\n";
    for (const Plot::Handle& handle : plot.handles) note(handle.id, handle.action);
  }
}

void Reading::operator()(const Gallery& gallery) {
  for (const Gallery::Item& item : gallery.items) {
    text += " ◇" + plainText(item.caption);
    note(item.id, item.action);
  }
  text += "\n";
}

void Reading::operator()(const Tiles& tiles) {
  for (const Tiles::Tile& tile : tiles.tiles) {
    text += "  " + plainText(tile.title) + ": " + plainText(tile.text) + " (" + plainText(tile.status) + ") ";
    note(tile.id, tile.action);
    read(tile.links);
    text += "\n";
  }
}

void Reading::operator()(const Mixtures& mixtures) {
  text += "  " + plainText(mixtures.partsHeading) + " | " + plainText(mixtures.valueHeading) + "\n";
  for (const Mixtures::Row& row : mixtures.rows) {
    text += "    " + plainText(row.name) + ":";
    for (const Mixtures::Part& part : row.parts)
      text += " " + plainText(part.name) + " " + decimalText(part.share);
    text += " | " + plainText(row.value) + (row.best ? "*\n" : "\n");
  }
}

void Reading::operator()(const Lottery& lottery) {
  text += "  " + plainText(lottery.caption) + ":";
  for (std::size_t i = 0; i < lottery.parts.size(); ++i) {
    text += " " + plainText(lottery.parts[i].name) + " " + decimalText(lottery.parts[i].share);
    if (lottery.chosen == i) text += "*";
  }
  text += lottery.number ? " | " + decimalText(*lottery.number) + "\n" : "\n";
}

void Reading::operator()(const Swarm& swarm) {
  text += "  " + plainText(swarm.caption) + "\n";
  for (std::size_t state = 0; state < swarm.states.size(); ++state) {
    text += "    " + plainText(swarm.states[state]) + ":";
    for (const Swarm::Particle& particle : swarm.particles)
      if (particle.state == state) text += " " + decimalText(particle.weight);
    text += swarm.values.empty() ? "\n" : " | " + plainText(swarm.values[state]) + "\n";
  }
}

void Reading::operator()(const Bitmaps& bitmaps) {
  for (const Bitmaps::Bitmap& bitmap : bitmaps.bitmaps) {
    text += "  " + plainText(bitmap.caption) + ": ";
    for (const float ink : bitmap.ink) text += ink > 0.5F ? '#' : '.';
    text += "\n";
  }
}

void Reading::operator()(const Sieves& sieves) {
  text += "  " + plainText(sieves.basin) + ": " + plainText(sieves.basinMeaning) + "\n";
  for (const Sieves::Token& token : sieves.tokens) {
    text += "    " + plainText(token.name) + (token.selected ? "*" : "") + ":";
    for (const Sieves::Place place : token.places)
      text += place == Sieves::Place::Above    ? " above"
              : place == Sieves::Place::Caught ? " caught"
                                               : " through";
    text += token.collected ? " → " + plainText(sieves.basin) + "\n" : "\n";
    note(token.id, token.action);
  }
}

bool Reading::idsAreUnique() const { return std::set(ids.begin(), ids.end()).size() == ids.size(); }

Reading read(const Scene& scene) {
  Reading reading;
  reading.text = plainText(scene.sentence) + "\n" + plainText(scene.question) + "  ";
  for (const Blank& blank : scene.blanks) reading.read(std::vector{blank.control});
  reading.read(scene.controls);
  reading.text += "\n";
  for (std::size_t node = 0; node < scene.figure.nodes.size(); ++node) {
    const NodeMark& mark = scene.figure.nodes[node];
    if (mark.caption.empty() && !mark.ringed) continue;
    reading.text += scene.figure.diagram->name(static_cast<NodeId>(node)) + (mark.ringed ? "°" : "") + ": " +
                    mark.caption + "; ";
  }
  reading.text += "\n";
  for (const Panel& panel : scene.panels) {
    reading.text += "# " + plainText(panel.title) + "\n";
    for (const Block& block : panel.blocks) std::visit(reading, block);
  }
  reading.read(scene.actions);
  return reading;
}

Student::Student(Network model, std::string view, Params question, Language language) {
  session.document = {nullptr, std::move(view), std::move(question), 0, {}};
  setModel(session.document, std::move(model));
  session.language = language;
}

OpenedView Student::open() const {
  const Document& document = session.document;
  return openView(document.view,
                  {document.model, document.question, session.language, {}, nullptr, {}, document.table});
}

Scene Student::scene() const {
  const auto walkthrough = open().value();
  return walkthrough->scene(std::min(session.document.step, walkthrough->stepCount() - 1),
                            session.document.pick);
}

std::string Student::page() const { return read(scene()).text; }

Student& Student::goTo(int step) {
  session.document.step = step;
  session.document.pick.clear();
  return *this;
}

Student& Student::goToEnd() { return goTo(open().value()->stepCount() - 1); }

bool Student::press(std::string_view id, std::string_view value) {
  for (const auto& [own, action] : read(scene()).actions) {
    if (own != id) continue;
    action(session, value);
    return true;
  }
  return false;
}

void Student::click(std::string_view name) {
  open().value()->clickNode(session, findVariable(*session.document.model, name).value());
}

std::string Student::allPages() const {
  const auto walkthrough = open().value();
  std::string text;
  for (int step = 0; step < walkthrough->stepCount(); ++step) {
    text += "\n== " + std::to_string(step) + " ==\n" + read(walkthrough->scene(step, {})).text;
  }
  return text;
}

}  // namespace bayesball::reading
