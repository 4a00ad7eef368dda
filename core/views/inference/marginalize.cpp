#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>
#include <variant>

#include "core/base/strings.h"
#include "core/formats/likelihood_notation.h"
#include "core/inference/engine/posterior.h"
#include "core/model/question.h"
#include "core/views/inference/elimination_figure.h"
#include "core/views/inference/elimination_question.h"
#include "core/views/inference/elimination_sentences.h"
#include "core/views/inference/elimination_truncation.h"
#include "core/views/inference/focus.h"
#include "core/views/inference/uncertain_evidence.h"
#include "core/views/inference/uncertain_sum.h"
#include "core/views/kit/blanks.h"
#include "core/views/kit/notation.h"
#include "core/views/kit/order_panel.h"

namespace bayesball {
namespace {

using Kind = EliminationStep::Kind;

/// Where in the question a node stands.
enum class Place : std::uint8_t { None, Unasked, Asked, Observed, Set };

class Marginalize : public Walkthrough {
 public:
  Marginalize(ViewContext context, WorkedQuestion worked)
      : context_(std::move(context)),
        notation_(context_.model, context_.language, std::move(worked.trace), std::move(worked.settings)),
        worked_(worked.truncated ? std::move(worked.truncated) : context_.model),
        problem_(std::move(worked.problem)),
        likelihoods_(likelihoodsAt(network(), context_.question)) {}

  int stepCount() const override {
    return problem_ ? 1 : firstSumStep() + static_cast<int>(trace().steps.size());
  }
  std::optional<Error> problem() const override { return problem_; }

  Scene scene(int step, std::string_view pick) const override {
    const int ofSum = step - firstSumStep();
    Scene scene = problem_    ? problemScene(*problem_)
                  : ofSum < 0 ? truncationScene(notation_, step)
                              : stepScene(ofSum, notation_.readPick(pick, ofSum));
    const bool asked = !query().targets.empty() || !notation_.evidence().empty() || network().undirected;
    if (asked) scene.question = notation_.question();
    addBlanks(scene);
    offerUncertainty(scene, network(), words(), likelihoods_,
                     {{"targets", writeNodes(network(), query().targets)}});
    if (!likelihoods_.empty()) addLikelihoods(scene, notation_, *worked_, likelihoods_, problem_ ? 0 : ofSum);
    scene.controls = {lockable(menu("menu-options", words().say("blanks.options"), options()))};
    scene.hint = words().say("marginalize.hint-" + std::string(mode()));
    if (showsOrderPanel(context_)) scene.panels.insert(scene.panels.begin(), orderChoices());
    return scene;
  }

  void clickNode(Session& session, NodeId node) const override {
    if (node >= network().size()) {
      pick(likelihoodPick(trace(), node - network().size()))(session, {});
    } else if (network().variables[node].isFixed()) {
      session.notice = words().say("elimination.fixed-target", {network().name(node)});
    } else if (mode() == "inspect") {
      pick(notation_.pickOf(node, session.document.step - firstSumStep()))(session, {});
    } else if (network().variables[node].isSelected()) {
      session.notice = words().say("kinds.selected-asked", {network().name(node)});
    } else if (mode() == "observe" && network().variables[node].isLatent()) {
      session.notice = words().say("kinds.latent-observed", {network().name(node)});
    } else if (mode() == "ask") {
      toggleTarget(node)(session, {});
    } else if (mode() == "observe") {
      observe(node, nextState(network(), query().evidence, node))(session, {});
    } else if (const Action action = set(node, nextState(network(), notation_.settings(), node))) {
      action(session, {});
    } else {
      const bool latent = network().variables[node].isLatent();
      session.notice =
          words().say(latent ? "causes.latent" : "marginalize.no-state-to-set", {network().name(node)});
    }
  }

 private:
  const Network& network() const { return notation_.network(); }
  const Narrator& words() const { return notation_.words(); }
  const EliminationTrace& trace() const { return notation_.trace(); }
  const EliminationQuery& query() const { return trace().query; }
  int firstSumStep() const { return notation_.settings().empty() ? 0 : kTruncationSteps; }

  Params keys() const {
    Params keys = keysOf(network(), query().targets, query().evidence);
    if (!notation_.settings().empty()) keys["do"] = writeEvidence(network(), notation_.settings());
    if (!likelihoods_.empty()) keys["likelihoods"] = writeLikelihoods(network(), likelihoods_);
    return keys;
  }

  std::string_view mode() const {
    const std::string_view mode = param(context_.question, "mode");
    return mode == "observe" || mode == "inspect" || (mode == "do" && anyCanBeSet(network())) ? mode : "ask";
  }

  /// Puts the node in one place of the question, and takes it out of the others. A target keeps its
  /// likelihood.
  Action move(NodeId node, Place place, int state = 0) const {
    const bool ofTarget = place == Place::Asked || place == Place::Unasked;
    return [model = context_.model, worked = notation_.sharedTrace(), settings = notation_.settings(), node,
            place, state, ofTarget](Session& session, std::string_view value) {
      keepLikelihoods(session.document, ofTarget ? kNoNode : node);
      NodeSet targets = worked->query.targets;
      Evidence evidence = worked->query.evidence;
      Evidence set = settings;
      const auto isOfNode = [&](const Finding& finding) { return finding.variable == node; };
      if (place != Place::None) std::erase(targets, node);
      std::erase_if(evidence, isOfNode);
      std::erase_if(set, isOfNode);
      if (place == Place::Asked) targets.push_back(node);
      if (place == Place::Observed) evidence.push_back({node, state});
      if (place == Place::Set) set.push_back({node, state});
      Params keys = keysOf(*model, targets, evidence);
      if (!settings.empty() || !set.empty()) keys["do"] = writeEvidence(*model, set);
      ask(std::move(keys))(session, value);
    };
  }
  Action toggleTarget(NodeId node) const {
    return move(node, contains(query().targets, node) ? Place::Unasked : Place::Asked);
  }
  Action observe(NodeId node, std::optional<int> state) const {
    return move(node, state ? Place::Observed : Place::None, state.value_or(0));
  }
  Action set(NodeId node, std::optional<int> state) const {
    return canBeSet(network(), node) ? move(node, state ? Place::Set : Place::None, state.value_or(0))
                                     : nullptr;
  }

  void addBlanks(Scene& scene) const {
    const auto isOpen = [&](NodeId node) {
      return !network().variables[node].isFixed() && !network().variables[node].isSelected();
    };
    Control targets =
        nodesBlank(network(), words(),
                   {"ask", mode() == "ask", Tone::Asked, words().variables(query().targets),
                    words().say("blanks.add-asked"), words().say("blanks.asked")},
                   query().targets, [&](NodeId node) { return isOpen(node) ? toggleTarget(node) : nullptr; });
    Control evidence = findingsBlank(
        network(), words(),
        {"observe", mode() == "observe", Tone::Observed, notation_.evidence(),
         words().say("blanks.add-observed"), words().say("blanks.observed")},
        query().evidence, [&](NodeId node, std::optional<int> state) {
          return isOpen(node) && !network().variables[node].isLatent() ? observe(node, state) : nullptr;
        });
    if (!anyCanBeSet(network())) return addProbabilityBlanks(scene, std::move(targets), std::move(evidence));
    addProbabilityBlanks(
        scene, std::move(targets),
        settingsBlank(network(), words(), mode() == "do", notation_.settings(),
                      [&](NodeId node, std::optional<int> state) { return set(node, state); }),
        std::move(evidence));
  }

  /// What is written to the question with any order.
  Params orderKeys() const {
    Params kept = keys();
    if (query().writtenOut || notationOf(context_.question) == Notation::Subscript) kept["expand"] = "off";
    return kept;
  }

  /// An order that keeps barren nodes stays the student's own when a button changes it.
  std::function<Action(const GroupedOrder&)> arranger() const {
    return [model = context_.model, kept = orderKeys(),
            own = !keptByOrder(*worked_, trace()).empty()](const GroupedOrder& order) {
      Params changes = kept;
      changes[std::string(kArrangedKey.name)] = own ? "" : writeGroups(*model, order);
      return askOrder(model, order, std::move(changes));
    };
  }

  void addOrderOptions(std::vector<Control>& items) const {
    const GroupedOrder& order = query().order;
    const NodeSet summed = flattened(order);
    if (summed.size() < 2 || query().writtenOut) return;
    items.push_back(orderButton(context_, words(), order));
    if (summed.size() > order.size()) {
      items.push_back(button("group", words().say("sums.ungroup"), arranger()(oneAtATime(summed))));
      return;
    }
    const NodeSet pair(summed.end() - 2, summed.end());
    const bool brief = network().name(pair[0]).size() + network().name(pair[1]).size() <= 12;
    items.push_back(button("group",
                           brief ? words().say("marginalize.group", {words().prose(pair)})
                                 : words().say("marginalize.group-last"),
                           arranger()(merged(order, order.size() - 2))));
  }

  std::vector<Control> options() const {
    const bool inspects = mode() == "inspect";
    std::vector<Control> items{toggle("mode-inspect", words().say("marginalize.mode-inspect"), inspects,
                                      adjust({{"mode", inspects ? "ask" : "inspect"}}))};
    addOrderOptions(items);
    if (!problem_ && isShortSum(network(), trace())) {
      items.push_back(toggle("expand", words().say("marginalize.expand"), query().writtenOut,
                             ask({{"expand", query().writtenOut ? "off" : "on"}})));
    }
    if (!network().undirected) {
      items.push_back(toggle("prune", words().say("marginalize.prune"), query().prune,
                             ask({{"prune", query().prune ? "off" : "on"}})));
    }
    if (trace().evaluated) {
      items.push_back(toggle("fractions", words().say("marginalize.fractions"), wantsFractions(),
                             adjust({{"numbers", wantsFractions() ? "decimals" : "fractions"}})));
    }
    // The app's header has this menu too, and ids must differ.
    Control& notations = items.emplace_back(notationMenu(words().language(), context_.question));
    notations.id = "options-notation";
    for (Control& item : notations.items) item.id.insert(0, "options-");
    return items;
  }

  bool wantsFractions() const { return param(context_.question, "numbers") == "fractions"; }

  Control minFillButton(std::string id) const {
    return button(std::move(id), words().say("marginalize.min-fill"), arranger()({}));
  }

  Panel orderChoices() const {
    OrderChoice choice{query().order, true,      words().say("marginalize.table-cells"), {}, {},
                       orderKeys(),   arranger()};
    for (const EliminationStep& step : trace().steps) {
      if (step.kind == Kind::SumOut)
        choice.sizes.push_back(cellCount(trace().factors[step.inputs[0]].table.sizes));
    }
    choice.presets = {
        minFillButton("order-min-fill"),
        button("order-all", words().say("marginalize.all-at-once"), arranger()({flattened(query().order)}))};
    Panel made = orderPanel(context_, words(), std::move(choice));
    if (anyContinuous(network(), allNodes(network()))) return made;
    const auto row = [&](std::string_view key, const EliminationCost& cost) {
      return std::vector{
          textCell(words().say(key)), textCell(largeCountText(cost.multiplications)),
          textCell(words().say("marginalize.size", {largeCountText(cost.largestCells), cost.largestScope}))};
    };
    std::vector<std::vector<Cell>> rows{row("marginalize.this-order", trace().cost)};
    if (const auto best = planElimination(*worked_, {.targets = query().targets,
                                                     .evidence = query().evidence,
                                                     .prune = query().prune,
                                                     .likelihoods = query().likelihoods}))
      rows.push_back(row("marginalize.min-fill", best->cost));
    rows.push_back(row("marginalize.brute-force", trace().bruteForce));
    if (query().order.empty()) return made;
    std::get<Tables>(made.blocks[1])
        .tables.push_back(tableOf(
            {textCell(words().say("sums.order")), textCell(words().say("marginalize.multiplications")),
             textCell(words().say("marginalize.largest"))},
            std::move(rows)));
    return made;
  }

  Scene problemScene(const Error& error) const {
    std::vector<Control> waysOut;
    if (error.code == ErrorCode::TooLarge) {
      if (!trim(param(context_.question, "order")).empty()) waysOut.push_back(minFillButton("use-min-fill"));
      if (!query().prune)
        waysOut.push_back(button("use-prune", words().say("marginalize.prune"), ask({{"prune", "on"}})));
      Params carried = keys();
      carried.erase("targets");
      carried.erase("observed");
      waysOut.push_back(
          button("go-beliefs", words().say("marginalize.go-beliefs"), goToView("beliefs", carried)));
    }
    for (const NodeId node : error.code == ErrorCode::ImpossibleEvidence ? error.nodes : NodeSet()) {
      waysOut.push_back(button("forget-" + std::to_string(node),
                               words().say("marginalize.forget", {words().variable(node)}),
                               observe(node, std::nullopt)));
    }
    Scene scene = refusalScene(context_, {error, std::move(waysOut)});
    if (error.code == ErrorCode::ImpossibleEvidence && !notation_.settings().empty())
      scene.sentence =
          words().say("beliefs.under-do", {doingOf(words(), notation_.settings()), scene.sentence});
    if (error.code == ErrorCode::ImpossibleEvidence)
      scene.sentence += ruledOutBy(words(), likelihoods_, error.nodes);
    markQuery(scene.figure, notation_);
    return scene;
  }

  /// Where the view does not do what the question seems to ask for, it says so.
  void addRemarks(Panel& numbers, int step) const {
    if (wantsFractions() && trace().evaluated && !trace().exact) {
      numbers.blocks.insert(numbers.blocks.begin(),
                            callout(words().say("marginalize.no-fractions"), Tone::Focus));
      if (numbers.keyBlock) ++*numbers.keyBlock;
    }
    if (step > 0) return;
    if (const NodeSet kept = keptByOrder(*worked_, trace()); !kept.empty())
      numbers.blocks.emplace_back(note(words().say("marginalize.kept", {words().named(kept)})));
    if (param(context_.question, kExpandKey.name) == "on" && !query().writtenOut && !query().order.empty())
      numbers.blocks.emplace_back(note(words().say("marginalize.not-written-out")));
  }

  Scene stepScene(int step, const EliminationPick& pick) const {
    Scene scene = eliminationScene(notation_, step, pick);
    if (step == 0 && !likelihoods_.empty()) {
      scene.sentence = then(std::move(scene.sentence),
                            words().say("uncertain.factor", {words().prose(variablesOf(likelihoods_)),
                                                             static_cast<int>(likelihoods_.size())}));
    }
    auto& lines = std::get<Derivation>(scene.panels[0].blocks[0]);
    // With nothing to sum, the first line is the truncated product already.
    if (!notation_.settings().empty() && (!trace().steps[0].variables.empty() || !likelihoods_.empty())) {
      lines.lines.insert(lines.lines.begin(), notation_.truncatedLine());
      lines.lines.front().muted = true;
    }
    addRemarks(scene.panels[1], step);
    return scene;
  }

  ViewContext context_;
  EliminationNotation notation_;
  std::shared_ptr<const Network> worked_;  ///< The model, or what an intervention leaves of it.
  std::optional<Error> problem_;
  Likelihoods likelihoods_;  ///< As they were typed. The trace has them as chances.
};

OpenedView openMarginalize(const ViewContext& context) {
  ViewContext completed = context;
  completed.question = withModelQuestion(context.question, *context.model);
  Result<WorkedQuestion> worked = workQuestion(*context.model, completed.question);
  if (!worked && worked.error().code == ErrorCode::TooLarge) return refuse(context, {worked.error()});
  if (!worked) return std::unexpected(worked.error());
  return std::make_unique<Marginalize>(std::move(completed), std::move(*worked));
}

constexpr Key kMarginalizeKeys[] = {kTargetsKey,
                                    kEvidenceKey,
                                    kLikelihoodsKey,
                                    kDoKey,
                                    {"observed", Key::Type::Nodes},
                                    kOrderKey,
                                    {"numbers", Key::Type::Choice, "decimals|fractions"},
                                    {"mode", Key::Type::Choice, "ask|observe|inspect|do"},
                                    kReorderKey,
                                    kPruneKey,
                                    kExpandKey,
                                    kArrangedKey};

}  // namespace

extern const View kMarginalizeView{.id = "marginalize",
                                   .chapter = Chapter::Inference,
                                   .place = 30,
                                   .keys = kMarginalizeKeys,
                                   .needs = {.randomVariable = true, .example = "lateness"},
                                   .open = openMarginalize,
                                   .implied = {.rank = 2, .by = "targets evidence likelihoods"}};

}  // namespace bayesball
