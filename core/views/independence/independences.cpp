#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/graph/markov.h"
#include "core/model/separation.h"
#include "core/views/independence/ball_story.h"
#include "core/views/independence/path_story.h"
#include "core/views/kit/graph_view.h"
#include "core/views/kit/keys.h"

namespace bayesball {
namespace {

constexpr int kMostNodesToList = 1000;
constexpr int kMostNodesForPairs = 40;

/// Steps through a list of statements that the graph guarantees, between an opening and a summary.
class Independences final : public StatementView {
 public:
  Independences(const ViewContext& context, Statement asked)
      : StatementView(context, std::move(asked), false), list_(param(question(), "list")) {
    if (list_.empty()) list_ = network().size() <= kMostNodesForPairs ? "pairs" : "local";
    // A question that is only from and to asks what separates them.
    const Params& own = context.question;
    if (!question().contains("list") && own.contains("from") && !own.contains("given")) list_ = "separators";
    if (list_ == "local") {
      listLocal();
    } else if (list_ == "pairs") {
      listPairs();
    } else if (list_ == "all") {
      listAll();
    } else if (list_ == "separators") {
      listSeparators();
    } else {
      refuse({fail(ErrorCode::InvalidQuestion, "implied.unknown-list", {list_}).error()});
    }
  }

  void clickNode(Session& session, NodeId node) const override {
    if (!separating()) return;
    StatementView::clickNode(session, node);
    session.document.question["list"] = list_;
  }

 private:
  bool separating() const { return list_ == "separators"; }

  /// A question without `list` would open another list once its sets have changed.
  Action keepingList(Action choose) const {
    return [choose = std::move(choose), list = list_](Session& session, std::string_view value) {
      choose(session, value);
      session.document.question["list"] = list;
    };
  }

  void listLocal() {
    if (!requireAtMost(kMostNodesToList)) return;
    for (NodeId node = 0; node < network().size(); ++node) {
      if (auto local = localMarkov(network(), node)) items_->push_back(std::move(*local));
    }
  }

  void listPairs() {
    if (!requireAtMost(kMostNodesForPairs)) return;
    const NodeSet nodes = ordinaryNodes(network());
    for (const NodeId a : nodes) {
      for (const NodeId b : nodes) {
        if (a >= b || network().dag.adjacent(a, b) || network().links.adjacent(a, b)) continue;
        const SeparatorList smallest = minimalSeparators(network(), {a}, {b}, 1);
        if (!smallest.sets.empty()) items_->push_back({{a}, {b}, smallest.sets.front()});
      }
    }
  }

  void listAll() {
    if (!requireAtMost(kMostNodesForAllStatements)) return;
    *items_ = elementaryStatements(ordinaryNodes(network()));
    std::erase_if(*items_, [&](const Statement& item) { return !*isSeparated(network(), item); });
  }

  void listSeparators() {
    if (!requireStatement() || !requireAtMost(kMostNodesToList)) return;
    const SeparatorList found = minimalSeparators(network(), statement().from, statement().to);
    for (const NodeSet& set : found.sets) items_->push_back({statement().from, statement().to, set});
    complete_ = found.complete;
  }

  int count() const { return static_cast<int>(items_->size()); }
  int steps() const override { return count() + 2; }

  void pose(Scene& scene) const override {
    std::vector<Control> lists;
    for (const std::string name : {"local", "pairs", "all", "separators"}) {
      lists.push_back(lockable(
          toggle("list-" + name, say("implied.name-" + name), list_ == name, ask({{"list", name}}))));
    }
    if (separating()) {
      StatementView::pose(scene);
      for (Blank& blank : scene.blanks) {
        for (Control& item : blank.control.items) item.action = keepingList(std::move(item.action));
      }
      scene.question = say("implied.what-separates",
                           {sideOf(narrator(), statement().from), sideOf(narrator(), statement().to)});
    } else {
      scene.question = say("implied.question");
      scene.hint = say("implied.hint");
    }
    scene.controls = {lockable(menu("menu-options", say("blanks.options"), std::move(lists)))};
  }

  Formula formulaOf(const Statement& item) const {
    return narrator().independence(item.from, item.to, item.given);
  }
  static std::string idOf(int index) { return "statement-" + std::to_string(index + 1); }

  void tell(Scene& scene, int step, std::string_view pick) const override {
    const bool last = step == count() + 1;
    const int shown = std::min(step, count());
    int lit = last ? -1 : step - 1;
    for (int i = 0; i < shown && !pick.empty(); ++i) {
      if (pick == idOf(i)) lit = i;
    }
    if (step == 0) {
      scene.sentence = say("implied.opening-" + list_);
    } else if (!last) {
      scene.sentence = reason(items_->at(step - 1));
      scene.formula = formulaOf(items_->at(step - 1));
    } else {
      scene.sentence = summary();
      if (separating() && count() > 0) scene.formula = formulaOf(items_->front());
      if (separating() && lit < 0) lit = count() > 0 ? 0 : -1;
    }
    scene.panels = {bayesball::panel("lists", say("implied.name-" + list_))};
    std::vector<Block>& about = scene.panels.front().blocks;
    about.emplace_back(note(
        say("implied.about-" + list_ + (list_ == "local" && network().undirected ? "-undirected" : ""))));
    const bool askable = lit >= 0 && !faultIn(network(), items_->at(lit));
    if (lit >= 0) markStatement(scene.figure, narrator(), items_->at(lit));
    if (askable) drawTurnedBack(scene.figure, network(), narrator(), items_->at(lit));

    Panel panel{
        "statements", say(separating() ? "implied.name-separators" : "implied.statements"), {}, !last};
    if (step == 0) panel.blocks.emplace_back(note(say("implied.appear")));
    if (last) panel.blocks.emplace_back(callout(scene.sentence, count() > 0 ? Tone::Good : Tone::Focus));
    if (askable) about.emplace_back(Controls{{}, {separateButton(items_->at(lit))}});
    if (shown > 0) panel.blocks.emplace_back(table(shown, lit, last));
    scene.panels.push_back(std::move(panel));
  }

  Tables table(int shown, int lit, bool last) const {
    std::vector<Cell> header = {textCell("#", Tone::Muted), textCell(say("implied.statement"), Tone::Muted)};
    if (separating()) header.push_back(textCell(say("implied.separator"), Tone::Muted));
    Tables made = proseTable(std::move(header), {});
    // Rows are made on demand, or stepping through a list would cost its length squared.
    made.tables[0].rowCount = shown;
    made.tables[0].row = [model = model(), words = narrator(), items = items_, lit, last,
                          separating = separating()](std::size_t row) {
      const int index = static_cast<int>(row);
      const auto& [from, to, given] = (*items)[row];
      Cell item = textCell(words.independence(from, to, given), index == lit ? Tone::Focus : Tone::Plain);
      item.chosen = index == lit;
      item.id = idOf(index);
      item.action = pick(item.id);
      std::vector<Cell> cells = {textCell(index + 1, Tone::Muted), std::move(item)};
      if (!separating) return cells;
      const bool smallest = last && given.size() == items->front().given.size();
      cells.push_back(
          textCell(words.say(smallest ? "implied.is-smallest" : "implied.is-minimal", {words.set(given)})));
      return cells;
    };
    return made;
  }

  Text reason(const Statement& item) const {
    const Text from = namedSide(narrator(), item.from);
    const Text to = namedSide(narrator(), item.to);
    if (list_ == "local") {
      std::string_view key = item.given.empty() ? "implied.local-root" : "implied.local";
      if (network().undirected) key = "implied.local-undirected";
      return say(key, {from, formulaOf(item)});
    }
    if (item.given.empty()) return say("implied.by-nothing", {from, to});
    if (!separating()) return say("implied.by-set", {from, to, narrator().named(item.given)});
    const NodeId spared = item.given.front();
    const Path leak = *findOpenPath(network(), {item.from, item.to, toggled(item.given, spared)});
    return say("implied.minimal", {narrator().set(item.given), narrator().variable(spared),
                                   pathFormula(network(), narrator(), leak.nodes)});
  }

  Text summary() const {
    const auto hindered = [&](NodeId node) { return obstacleToLocalMarkov(network(), node).has_value(); };
    if (list_ == "local" && std::ranges::any_of(ordinaryNodes(network()), hindered))
      return say("kinds.local-list", {count()});
    if (!separating()) return say(count() == 0 ? "implied.empty" : "implied.total-" + list_, {count()});
    const Text from = namedSide(narrator(), statement().from);
    const Text to = namedSide(narrator(), statement().to);
    if (count() == 0) return say("implied.inseparable", {from, to});
    const NodeSet& smallest = items_->front().given;
    if (smallest.empty()) return say("implied.empty-set", {from, to});
    std::string_view key = "implied.all-smallest";
    if (items_->back().given.size() > smallest.size()) key = "implied.some-smallest";
    if (count() == 1) key = "implied.only-one";
    if (!complete_) key = "implied.capped";
    return say(key, {count(), narrator().set(smallest), static_cast<int>(smallest.size())});
  }

  std::string list_;
  std::shared_ptr<std::vector<Statement>> items_ = std::make_shared<std::vector<Statement>>();
  bool complete_ = true;
};

constexpr Key kIndependencesKeys[] = {{"list", Key::Type::Choice, "local|pairs|all|separators"},
                                      kFromKey,
                                      kToKey,
                                      {"mode", Key::Type::Choice, "from|to"},
                                      {.name = "given", .type = Key::Type::Nodes, .asked = false}};

}  // namespace

extern const View kIndependencesView{.id = "independences",
                                     .chapter = Chapter::Independence,
                                     .place = 110,
                                     .keys = kIndependencesKeys,
                                     .needs = {.fewestNodes = 2},
                                     .open = readAndOpen<Independences>};

}  // namespace bayesball
