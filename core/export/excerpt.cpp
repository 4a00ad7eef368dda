#include "core/export/excerpt.h"

#include <algorithm>
#include <utility>

#include "core/scene/narrator.h"
#include "core/scene/numbers.h"

namespace bayesball {
namespace {

constexpr std::size_t kMostRows = 32;
constexpr std::size_t kMostColumns = 16;
constexpr int kMostListed = 60;

/// A comma-separated list that stops taking items at its limit, and says how many it left out.
class List {
 public:
  bool wantsMore() { return ++count_ <= kMostListed; }
  void add(const Text& item) { text_ += text_.empty() ? item : ", " + item; }
  void appendTo(std::vector<Text>& lines, Language language, std::string_view key) const {
    if (count_ == 0) return;
    const Text all =
        count_ > kMostListed ? say(language, "common.and-more", {text_, count_ - kMostListed}) : text_;
    lines.push_back(say(language, key, {all}));
  }

 private:
  Text text_;
  int count_ = 0;
};

Text factsAbout(const Shape& shape, const NodeMark& mark, Language language) {
  Text facts;
  const auto add = [&](const Text& fact) {
    if (!plainText(fact).empty()) facts += facts.empty() ? fact : "; " + fact;
  };
  add(inLanguage(shape.label, language));
  // A view that marks a square has said what it is.
  if (!shape.meaning.empty() && (shape.outline != Outline::Square || mark.caption.empty()))
    add(say(language, shape.meaning));
  const char* mute = mark.shaded   ? "export.shaded"
                     : mark.faded  ? "export.faded"
                     : mark.ringed ? "export.ringed"
                                   : "";
  add(!mark.caption.empty() || *mute == 0 ? Text(mark.caption) : say(language, mute));
  for (std::size_t i = 0; i < std::min(mark.bars.size(), kMostRows); ++i)
    add(mark.bars[i].label + " " + mark.bars[i].value);
  if (mark.bars.size() > kMostRows) add("…");
  return facts;
}

Formula nameOf(const Diagram& diagram, NodeId node) { return nameFormula(diagram.shapes[node].shownName()); }

void describeEdges(const Figure& figure, Language language, std::vector<Text>& lines) {
  List present;
  List faded;
  List cut;
  List trail;
  List sent;
  const auto addSent = [&](NodeId from, NodeId to) {
    if (sent.wantsMore())
      sent.add(math::row({nameOf(*figure.diagram, from), math::relation("→"), nameOf(*figure.diagram, to)}));
  };
  for (const EdgeMark& mark : drawnEdges(figure)) {
    const auto words = [&] {
      const Text edge =
          math::row({nameOf(*figure.diagram, mark.edge.from), math::relation(mark.undirected ? "—" : "→"),
                     nameOf(*figure.diagram, mark.edge.to)});
      return mark.caption.empty() || mark.cut ? edge : edge + " (" + mark.caption + ")";
    };
    List& list = mark.cut ? cut : mark.faded ? faded : present;
    if (list.wantsMore()) list.add(words());
    if (mark.trail && trail.wantsMore()) trail.add(words());
    if (mark.forth) addSent(mark.edge.from, mark.edge.to);
    if (mark.back) addSent(mark.edge.to, mark.edge.from);
  }
  present.appendTo(lines, language, "export.edges");
  faded.appendTo(lines, language, "export.faded-edges");
  cut.appendTo(lines, language, "export.cut-edges");
  trail.appendTo(lines, language, "export.trail");
  sent.appendTo(lines, language, "export.sent");
}

}  // namespace

Excerpt excerptOf(const Table& table, Language language) {
  Excerpt excerpt{table.header, {}, table.header.size(), {}};
  for (std::size_t i = 0; i < std::min(table.rowCount, kMostRows); ++i) {
    excerpt.rows.push_back(table.row(i));
    excerpt.columns = std::max(excerpt.columns, excerpt.rows.back().size());
  }
  const std::size_t columns = excerpt.columns;
  const auto fit = [&](std::vector<Cell>& row) {
    row.resize(columns);
    if (columns <= kMostColumns) return;
    // The last column usually holds the numbers.
    row.erase(row.begin() + kMostColumns - 1, row.end() - 1);
    row.insert(row.end() - 1, Cell{.text = "…"});
  };
  if (!excerpt.header.empty()) fit(excerpt.header);
  for (std::vector<Cell>& row : excerpt.rows) fit(row);
  if (table.rowCount > kMostRows) {
    excerpt.note = say(language, "export.rows-cut",
                       {static_cast<int>(kMostRows), countText(static_cast<double>(table.rowCount))});
  }
  if (columns > kMostColumns) {
    excerpt.columns = kMostColumns + 1;
    if (!excerpt.note.empty()) excerpt.note += " ";
    excerpt.note +=
        say(language, "export.columns-cut", {static_cast<int>(kMostColumns), static_cast<int>(columns)});
  }
  return excerpt;
}

Table tableOf(const Mixtures& mixtures) {
  std::vector<Cell> header(1);
  std::vector<std::vector<Cell>> rows;
  for (const Mixtures::Row& group : mixtures.rows) {
    std::vector<Cell> row{{group.name}};
    for (const Mixtures::Part& part : group.parts) {
      if (header.size() == row.size()) header.push_back({mixtures.partsHeading + ": " + part.name});
      row.push_back({decimalText(100 * part.share, 3) + "%"});
    }
    rows.push_back(std::move(row));
  }
  header.push_back({mixtures.valueHeading});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Mixtures::Row& group = mixtures.rows[i];
    rows[i].resize(header.size() - 1);
    rows[i].push_back({group.best ? bold(group.value) : group.value});
  }
  return tableOf(std::move(header), std::move(rows));
}

Table tableOf(const Lottery& lottery, Language language) {
  std::vector<std::vector<Cell>> rows;
  double start = 0;
  for (const Lottery::Part& part : lottery.parts) {
    const bool chosen = lottery.chosen == rows.size();
    const double end = start + part.share;
    rows.push_back({{chosen ? bold(part.name) : part.name}, {decimalText(start)}, {decimalText(end)}});
    if (lottery.number) rows.back().push_back({chosen ? decimalText(*lottery.number) : std::string()});
    start = end;
  }
  std::vector<Cell> header{
      {say(language, "export.state")}, {say(language, "export.from")}, {say(language, "export.below")}};
  if (lottery.number) header.push_back({say(language, "export.random-number")});
  Table table = tableOf(std::move(header), std::move(rows));
  table.caption = lottery.caption;
  return table;
}

Table tableOf(const Swarm& swarm, Language language) {
  std::vector<Cell> header{{say(language, "export.state")}, {say(language, "export.particles")}};
  if (!swarm.values.empty()) header.push_back({say(language, "export.share")});
  std::vector<std::vector<Cell>> rows;
  for (std::size_t state = 0; state < swarm.states.size(); ++state) {
    const auto count = std::ranges::count(swarm.particles, state, &Swarm::Particle::state);
    rows.push_back({{swarm.states[state]}, {std::to_string(count)}});
    if (!swarm.values.empty()) rows.back().push_back({swarm.values[state]});
  }
  Table table = tableOf(std::move(header), std::move(rows));
  table.caption = swarm.caption;
  return table;
}

Text inPlaceOf(const Plot& plot, Language language) {
  return plot.caption.empty() ? Text() : say(language, "export.plot", {plot.caption});
}

Tables tablesOf(const Bitmaps& bitmaps) {
  Tables tables;
  for (const Bitmaps::Bitmap& bitmap : bitmaps.bitmaps) {
    std::vector<std::vector<Cell>> rows;
    std::string line;
    for (std::size_t pixel = 0; pixel < bitmap.ink.size(); ++pixel) {
      line += bitmap.ink[pixel] > 0.5F ? "■" : "□";
      if ((pixel + 1) % bitmap.width == 0) rows.push_back({{std::exchange(line, {})}});
    }
    tables.tables.push_back(tableOf({{bitmap.caption}}, std::move(rows)));
  }
  return tables;
}

Table tableOf(const Sieves& sieves, Language language) {
  std::vector<Cell> header{{say(language, "export.token")}};
  for (const Sieves::Sieve& sieve : sieves.sieves) header.push_back({sieve.name});
  header.push_back({sieves.basin});
  std::vector<std::vector<Cell>> rows;
  for (const Sieves::Token& token : sieves.tokens) {
    std::vector<Cell> row{{token.name + ": " + token.description}};
    // "?" stands for what a later step will say.
    Cell outcome{"?", Tone::Muted};
    for (const Sieves::Place place : token.places) {
      row.push_back(place == Sieves::Place::Above    ? Cell{"?", Tone::Muted}
                    : place == Sieves::Place::Caught ? Cell{say(language, "export.caught"), Tone::Bad}
                                                     : Cell{say(language, "export.through"), Tone::Good});
    }
    if (token.collected) outcome = {say(language, "export.collected"), Tone::Good};
    if (std::ranges::count(token.places, Sieves::Place::Caught) == std::ssize(token.places))
      outcome = {say(language, "export.not-collected"), Tone::Bad};
    row.push_back(std::move(outcome));
    rows.push_back(std::move(row));
  }
  Table table = tableOf(std::move(header), std::move(rows));
  table.caption = sieves.basin + ": " + sieves.basinMeaning;
  table.prose = true;
  return table;
}

Table tableOf(const BarChart& chart) {
  std::vector<std::vector<Cell>> rows;
  for (const Bar& bar : chart.bars) rows.push_back({{.text = bar.label}, {.text = bar.value}});
  Table table = tableOf({}, std::move(rows));
  table.caption = chart.caption;
  return table;
}

bool isSketch(const Figure& figure) {
  return figure.diagram && std::ranges::all_of(figure.diagram->shapes, &Shape::nameless);
}

std::vector<Text> graphInWords(const Figure& figure, Language language) {
  std::vector<Text> lines;
  if (!figure.diagram) return lines;
  const Diagram& diagram = *figure.diagram;
  List names;
  for (const Shape& shape : diagram.shapes) {
    if (names.wantsMore()) names.add(nameFormula(shape.shownName()));
  }
  names.appendTo(lines, language, "export.nodes");
  describeEdges(figure, language, lines);

  const auto name = [&](NodeId node) { return Text(nameOf(diagram, node)); };
  int count = 0;
  for (const Plate& plate : diagram.plates) {
    if (++count <= kMostListed)
      lines.push_back(
          say(language, "export.plate", {nameFormula(plate.name), proseList(plate.nodes, name, language)}));
  }
  for (NodeId node = 0; node < diagram.size() && node < std::ssize(figure.nodes); ++node) {
    const Text facts = factsAbout(diagram.shapes[node], figure.nodes[node], language);
    if (!facts.empty() && ++count <= kMostListed) lines.push_back(name(node) + ": " + facts);
  }
  if (count > kMostListed) lines.push_back(say(language, "export.lines-cut", {count - kMostListed}));
  if (const auto& ball = figure.ball; ball && ball->to != kNoNode) {
    lines.push_back(say(language, "export.ball", {name(ball->to)}));
    if (!ball->caption.empty()) lines.back() += " (" + ball->caption + ")";
  }
  return lines;
}

}  // namespace bayesball
