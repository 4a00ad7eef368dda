#include "core/views/inference/uncertain_evidence.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "core/formats/likelihood_notation.h"
#include "core/formats/probability.h"
#include "core/model/question.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

constexpr double kFavouredWeight = 0.8;
constexpr double kOtherWeight = 0.2;
constexpr std::size_t kMostWeightSliders = 6;
constexpr std::size_t kMostTargetRows = 32;
constexpr std::size_t kMostOthersTold = 6;
constexpr int kRatioDigits = 7;
constexpr double kSameShare = 1e-9;

/// Gives the node these weights, as the last likelihood of the question; or with none, no likelihood.
void putLikelihood(Document& document, NodeId node, std::vector<double> weights) {
  const Network& model = *document.model;
  Params question = withModelQuestion(document.question, model);
  Likelihoods likelihoods = likelihoodsAt(model, question);
  if (likelihoods.empty() && weights.empty()) return;
  std::erase_if(likelihoods, [&](const Likelihood& old) { return old.variable == node; });
  if (!weights.empty()) {
    likelihoods.push_back({node, std::move(weights)});
    for (const char* key : {"evidence", "do"}) {
      Evidence findings = findingsAt(model, question, key);
      if (std::erase_if(findings, [&](Finding finding) { return finding.variable == node; }) > 0)
        question[key] = writeEvidence(model, findings);
    }
  }
  question["likelihoods"] = writeLikelihoods(model, likelihoods);
  document.question = std::move(question);
}

/// Puts the likelihood into the question, with the control's value as the weight of `state`, if there is one.
Action weighing(Likelihood likelihood, std::optional<std::size_t> state = std::nullopt) {
  return [likelihood = std::move(likelihood), state](Session& session, std::string_view text) {
    const Network& model = *session.document.model;
    Likelihood changed = likelihood;
    std::optional<Error> fault;
    if (const std::optional<double> weight = parseProbability(text); state && weight) {
      changed.weights[*state] = *weight;
    } else if (state) {
      fault = fail(ErrorCode::InvalidQuestion, "likelihoods.not-a-number",
                   {model.name(changed.variable), std::string(text)})
                  .error();
    }
    if (!fault && !changed.weights.empty()) fault = faultInLikelihoods(model, {changed});
    if (fault) {
      session.notice = describe(*fault, session.language);
    } else {
      putLikelihood(session.document, changed.variable, std::move(changed.weights));
    }
  };
}

/// The reader's own numbers go, so the notice can bring them back.
Action replacing(const Likelihood& own, const Likelihood& equivalent) {
  return [replace = weighing(equivalent), restore = weighing(own)](Session& session, std::string_view) {
    session.notice = say(session.language, "uncertain.replaced");
    session.undo = restore;
    replace(session, {});
  };
}

/// To six places, and to four digits at least.
Cell chanceCell(double chance) {
  Cell cell = textCell(math::decimal(chance, chance >= 0.1 ? 6 : chance >= 0.01 ? 5 : 4));
  cell.bar = {static_cast<float>(chance)};
  return cell;
}

/// "yes : no = 1585.546 : 1". Of two states, the heavier comes first.
Formula ratioOf(const Narrator& words, const Likelihood& likelihood) {
  const std::vector<double>& weights = likelihood.weights;
  double unit = std::numeric_limits<double>::max();
  for (const double weight : weights) unit = weight > 0 ? std::min(unit, weight) : unit;
  std::vector<Formula> states;
  std::vector<Formula> numbers;
  bool exact = true;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const std::size_t state = weights.size() == 2 && weights[1] > weights[0] ? 1 - i : i;
    states.push_back(words.state({likelihood.variable, static_cast<int>(state)}));
    numbers.push_back(math::decimal(weights[state] / unit, kRatioDigits));
    exact = exact && showsExactly(weights[state] / unit, kRatioDigits);
  }
  Formula ratio = math::joined(std::move(states), math::relation(":"));
  ratio += equalsSign(exact);
  Formula sizes = math::joined(std::move(numbers), math::relation(":"));
  append(ratio, weights.size() == 2 ? math::term(std::move(sizes.children)) : std::move(sizes));
  return ratio;
}

struct PanelWriter {
  const Network& network;
  const Narrator& words;
  const Likelihoods& likelihoods;
  const Readings* readings;
  const Likelihood& own = likelihoods.back();
  NodeId node = own.variable;

  Formula weightName(int state) const { return math::apply(math::symbol("λ"), words.state({node, state})); }

  /// The uncertain variables, in an order that stays while one after another comes into hand.
  Controls choices() const {
    Controls row;
    NodeSet nodes = variablesOf(likelihoods);
    std::ranges::sort(nodes);
    for (const NodeId other : nodes) {
      row.controls.push_back(lockable(toggle("uncertain-of-" + network.name(other), words.variable(other),
                                             other == node, weighing(*findLikelihood(likelihoods, other)))));
    }
    return row;
  }

  /// A slider ends at 1, so it moves the weights as chances.
  Controls sliders() const {
    const Likelihood chances = asChances({own})[0];
    Controls row;
    for (int state = 0; state < network.stateCount(node); ++state) {
      row.controls.push_back(lockable(slider("weight-" + std::to_string(state), weightName(state),
                                             chances.weights[state], 0, 1, 0.01, weighing(chances, state))));
    }
    return row;
  }

  /// The variable given the numbers as likelihoods: in proportion to λ(x) P(x | the other evidence).
  std::vector<double> weighedOwn() const {
    std::vector<double> posterior = sharesOf(own.weights);
    for (std::size_t state = 0; state < posterior.size(); ++state)
      posterior[state] *= readings->before[state];
    return sharesOf(std::move(posterior));
  }

  void addTargetRows(std::vector<std::vector<Cell>>& rows) const {
    const NodeSet& targets = readings->targets;
    const std::vector<int> sizes = sizesOf(network, targets);
    const std::size_t count = targets.empty() ? 0 : readings->weighed.size();
    // One row says all about a variable of two states, and has to do for too many.
    const bool oneRow =
        count > kMostTargetRows || (count == 2 && affirmativeState(network.variables[targets[0]]));
    for (std::size_t cell = 0; cell < count; ++cell) {
      if (oneRow && cell != leadingCell(network, targets)) continue;
      Evidence event;
      for (const int state : statesOfCell(sizes, cell)) event.push_back({targets[event.size()], state});
      rows.push_back({textCell(math::toned(words.findings(event), Tone::Asked)), textCell({}),
                      chanceCell(readings->weighed[cell]), chanceCell(readings->believed[cell])});
    }
  }

  Table table() const {
    std::vector<Cell> header{textCell({}), textCell(words.say("uncertain.weight"))};
    std::vector<std::vector<Cell>> rows;
    for (int state = 0; state < network.stateCount(node); ++state) {
      const double weight = own.weights[state];
      std::string typed = losslessProbability(weight);
      if (typed.size() > 9) typed = decimalText(weight);
      rows.push_back({textCell(words.findings({{node, state}})),
                      {.text = typed,
                       .id = "typed-weight-" + std::to_string(state),
                       .action = weighing(own, state),
                       .editable = true,
                       .spoken = plainText(weightName(state))}});
    }
    if (readings != nullptr) {
      header.push_back(textCell(words.say("uncertain.as-likelihoods")));
      header.push_back(textCell(words.say("uncertain.by-jeffrey")));
      const std::vector<double> weighed = weighedOwn();
      const std::vector<double> believed = sharesOf(own.weights);
      for (std::size_t state = 0; state < weighed.size(); ++state) {
        rows[state].push_back(chanceCell(weighed[state]));
        rows[state].push_back(chanceCell(believed[state]));
      }
      addTargetRows(rows);
    }
    Table made = tableOf(std::move(header), std::move(rows));
    made.tone = Tone::Asked;
    made.tag = tagOf("readings");
    return made;
  }

  bool readingsAgree() const {
    const std::vector<double> weighed = weighedOwn();
    const std::vector<double> believed = sharesOf(own.weights);
    for (std::size_t state = 0; state < weighed.size(); ++state) {
      if (std::abs(weighed[state] - believed[state]) > kSameShare * believed[state]) return false;
    }
    return true;
  }

  Text difference() const {
    const Formula name = words.variable(node);
    if (readingsAgree()) return words.say("uncertain.agree", {name});
    const int state = static_cast<int>(std::ranges::max_element(own.weights) - own.weights.begin());
    const double before = readings->before[state];
    const Text number = math::decimal(before);
    Text why = words.say("uncertain.differ",
                         {name, words.findings({{node, state}}),
                          showsExactly(before) ? number : words.say("beliefs.roughly", {number})});
    if (own.weights.size() > kMostWeightSliders) return why;
    return then(why, words.say("uncertain.ratio", {ratioOf(words, readings->equivalent)}));
  }

  /// Exports have no controls, so the other likelihoods are spelt out.
  Text others() const {
    std::vector<Text> told;
    for (const auto& [other, weights] : likelihoods) {
      if (other == node || told.size() > kMostOthersTold) continue;
      told.push_back(told.size() == kMostOthersTold
                         ? Text("…")
                         : Text(words.variable(other)) + " " +
                               writeWeights(network.variables[other], weights, losslessProbability));
    }
    return words.say("uncertain.others", {words.prose(told)});
  }
};

}  // namespace

void keepLikelihoods(Document& document, NodeId except) { putLikelihood(document, except, {}); }

bool canBeUncertain(const Network& network, NodeId node) {
  return network.stateCount(node) > 1 && network.variables[node].isChance();
}

Action makeUncertain(NodeId node, Params pinned) {
  return [node, pin = ask(std::move(pinned))](Session& session, std::string_view) {
    const Network& model = *session.document.model;
    const Params question = withModelQuestion(session.document.question, model);
    int favoured = affirmativeState(model.variables[node]).value_or(0);
    for (const Finding finding : findingsAt(model, question, "evidence")) {
      if (finding.variable == node) favoured = finding.state;
    }
    std::vector<double> weights(model.stateCount(node), kOtherWeight);
    weights[favoured] = kFavouredWeight;
    const Likelihoods old = likelihoodsAt(model, question);
    if (const Likelihood* kept = findLikelihood(old, node)) weights = kept->weights;
    putLikelihood(session.document, node, std::move(weights));
    pin(session, {});
  };
}

void offerUncertainty(Scene& scene, const Network& network, const Narrator& words,
                      const Likelihoods& likelihoods, const Params& pinned) {
  constexpr std::string_view kPrefix = "observe-";
  for (Blank& blank : scene.blanks) {
    if (blank.control.id != "mode-observe") continue;
    for (Control& item : blank.control.items) {
      const std::optional<NodeId> node =
          findVariable(network, std::string_view(item.id).substr(kPrefix.size()));
      if (!node || !canBeUncertain(network, *node)) continue;
      const bool uncertain = findLikelihood(likelihoods, *node) != nullptr;
      item.selected = item.selected || uncertain;
      item.items.push_back(toggle(item.id + "-uncertain", words.say("uncertain.item"), uncertain,
                                  makeUncertain(*node, pinned)));
      if (uncertain)
        item.items.push_back(button(item.id + "-none", words.say("blanks.release"), weighing({*node, {}})));
    }
  }
}

Panel uncertainPanel(const Network& network, const Narrator& words, const Likelihoods& likelihoods,
                     const std::optional<Result<Readings>>& readings) {
  const PanelWriter writer{network, words, likelihoods, readings && *readings ? &**readings : nullptr};
  const Formula name = words.variable(writer.node);
  Panel made = panel("uncertain", words.say("uncertain.title", {name}));
  std::vector<Block>& blocks = made.blocks;
  if (likelihoods.size() > 1) blocks.emplace_back(writer.choices());
  if (writer.own.weights.size() <= kMostWeightSliders) blocks.emplace_back(writer.sliders());
  made.keyBlock = blocks.size();
  blocks.emplace_back(Tables{{writer.table()}});
  Controls buttons;
  if (writer.readings != nullptr) {
    blocks.emplace_back(note(writer.difference()));
    if (!writer.readingsAgree()) {
      buttons.controls.push_back(lockable(button("uncertain-jeffrey", words.say("uncertain.use-ratio"),
                                                 replacing(writer.own, writer.readings->equivalent))));
    }
  } else if (readings) {
    blocks.emplace_back(callout(describe(readings->error(), words.language()), Tone::Focus));
  }
  if (std::ranges::max(writer.own.weights) > 1) blocks.emplace_back(note(words.say("uncertain.scaled")));
  if (likelihoods.size() > 1) {
    blocks.emplace_back(note(writer.readings != nullptr
                                 ? then(writer.others(), words.say("uncertain.last", {name}))
                                 : writer.others()));
  }
  buttons.controls.push_back(
      lockable(button("uncertain-remove", words.say("uncertain.remove"), weighing({writer.node, {}}))));
  blocks.emplace_back(std::move(buttons));
  return made;
}

Text ruledOutBy(const Narrator& words, const Likelihoods& likelihoods, const NodeSet& nodes) {
  Text text;
  for (const auto& [node, weights] : likelihoods) {
    Evidence states;
    for (int state = 0; state < std::ssize(weights); ++state) {
      if (weights[state] == 0) states.push_back({node, state});
    }
    if (states.empty() || !contains(nodes, node)) continue;
    text += " " + words.say("uncertain.rules-out", {words.variable(node), words.findings(states)});
  }
  return text;
}

}  // namespace bayesball
