#include "core/teaching/fitting_exercises.h"

#include <algorithm>
#include <string_view>
#include <tuple>
#include <utility>

#include "core/base/sort.h"
#include "core/base/strings.h"
#include "core/formats/examples.h"
#include "core/formats/likelihood_notation.h"
#include "core/graph/equivalence.h"
#include "core/inference/engine/posterior.h"
#include "core/lessons/lesson.h"
#include "core/model/plates.h"
#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/practice/generator.h"
#include "core/scene/numbers.h"
#include "core/teaching/screen.h"
#include "core/teaching/smaller_models.h"
#include "core/teaching/wording.h"
#include "core/views/chapter_views.h"
#include "core/views/graphs/filter_question.h"
#include "core/views/kit/graph_view.h"

namespace bayesball::teaching {
namespace {

NodeSet nodesInTone(const Figure& figure, Tone tone) {
  NodeSet nodes;
  for (NodeId node = 0; node < std::ssize(figure.nodes); ++node) {
    if (figure.nodes[node].tone == tone) nodes.push_back(node);
  }
  return nodes;
}

Statement statementIn(const Figure& figure, const Network& network) {
  Statement statement{nodesInTone(figure, Tone::Asked), nodesInTone(figure, Tone::Goal), {}};
  for (NodeId node = 0; node < std::ssize(figure.nodes); ++node) {
    if (figure.nodes[node].shaded && isOrdinary(network, node)) statement.given.push_back(node);
  }
  return statement;
}

void offerSeparators(Screen& screen, const Statement& statement) {
  for (const std::string_view kind : {"minimal-separator", "smallest-separator", "separator"})
    screen.offer(kind, {{"x", screen.names(statement.from)}, {"y", screen.names(statement.to)}});
}

void offerStatement(Screen& screen, const Statement& statement) {
  Params keys{{"x", screen.names(statement.from)},
              {"y", screen.names(statement.to)},
              {"given", screen.names(statement.given)}};
  screen.offer("separation", keys);
  if (!withFixed(screen.network(), {}).empty()) screen.offer("fixed-parameters", keys);
  screen.offer("ball", keys);
  keys.erase("y");
  screen.offer("reach", keys);
  offerSeparators(screen, statement);
}

void fromStatement(Screen& screen) {
  if (const Result<Statement> statement = StatementView::read(screen.context))
    offerStatement(screen, *statement);
}

/// The separators if they are asked for, and otherwise the statement that is lit, or the nearest in the list.
void fromIndependences(Screen& screen) {
  if (!screen.view.scene(0, {}).blanks.empty())
    return offerSeparators(screen, StatementView::read(screen.context).value_or(Statement()));
  const int listed = screen.view.stepCount() - 2;
  if (listed < 1) return;
  const Figure figure = screen.view.scene(std::clamp(screen.step, 1, listed), screen.pick).figure;
  offerStatement(screen, statementIn(figure, screen.network()));
}

void fromNode(Screen& screen) {
  const std::string node = screen.names(nodesInTone(screen.view.scene(0, {}).figure, Tone::Asked));
  for (const std::string_view kind : {"blanket", "local-markov", "non-descendants"})
    screen.offer(kind, {{"node", node}});
}

void fromWholeModel(Screen& screen) {
  for (const std::string_view kind : {"factorization", "graph", "parameters"}) screen.offer(kind);
  screen.offerValue("number", "joint-parameters()", "builder.ask-joint-parameters");
}

void fromPlates(Screen& screen) {
  // The view may have chosen other counts than the model's, and its first picture has them.
  const Figure figure = screen.view.scene(0, {}).figure;
  Network model = figure.diagram && figure.diagram->model ? *figure.diagram->model : screen.network();
  if (Result<Unrolled> unrolled = unroll(model)) {
    screen.turnTo(std::move(unrolled->network));
    // The last steps ask whether the copies are independent.
    const Figure now = screen.view.scene(screen.step, {}).figure;
    const bool asks =
        std::ssize(now.nodes) == screen.network().size() && !nodesInTone(now, Tone::Goal).empty();
    if (asks) offerStatement(screen, statementIn(now, screen.network()));
    for (const std::string_view kind : {"factorization", "graph"}) screen.offer(kind);
  }
  if (model.plates.empty()) return;
  std::vector<std::string> counts;
  for (const Plate& plate : model.plates) counts.push_back(plate.name + " = " + std::to_string(plate.count));
  const double nodes = unrolledSize(model);
  screen.turnTo(std::move(model));
  screen.offerValue("number", decimalText(nodes, 15), "builder.ask-unrolled", {join(counts, ", ")});
}

void fromFilter(Screen& screen) {
  const Result<FilterQuestion> question = readFilterQuestion(screen.context);
  if (!question) return;
  std::vector<std::string> entries;
  for (const double entry : question->joint.values) entries.push_back(decimalText(entry, 15));
  screen.turnTo(*question->graph);
  screen.offer("filter", {{"joint", join(entries, " ")}});
}

/// Against a graph with one arrow turned: another member of the class, if there is one.
void fromEquivalence(Screen& screen) {
  const Network& network = screen.network();
  const std::vector<Edge> edges = network.dag.edges();
  std::vector<Edge> turned = edges;
  heapSort(turned, {},
           [&](Edge edge) { return std::tuple(!isCovered(network.dag, edge), edge.from, edge.to); });
  for (const Edge edge : turned) {
    std::vector<Edge> other = edges;
    std::ranges::replace(other, edge, Edge{edge.to, edge.from});
    if (!findCycle(Dag(network.size(), other)).empty()) continue;
    std::vector<std::string> arrows;
    for (const auto [from, to] : other) arrows.push_back(screen.names({from}) + " -> " + screen.names({to}));
    screen.offer("equivalence", {{"edges", join(arrows, ", ")}});
    break;
  }
  screen.offerValue("number", "members()", "builder.ask-members");
}

/// A node's neighbours in the moral graph are its blanket. One that marries shows what moralising does.
void fromMoralize(Screen& screen) {
  const Network& network = screen.network();
  if (network.size() == 0) return;
  const NodeId child =
      std::ranges::max(allNodes(network), {}, [&](NodeId node) { return network.dag.parents(node).size(); });
  const NodeId node = network.dag.parents(child).empty() ? child : network.dag.parents(child).front();
  screen.offerValue("set", "blanket(" + screen.names({node}) + ")", "builder.ask-moral",
                    {Narrator(network, screen.context.language).variable(node)});
  screen.offer("blanket", {{"node", screen.names({node})}});
}

void fromGaussian(Screen& screen) {
  const Params& question = screen.context.question;
  const auto setting = [&](std::string_view key, double usual) {
    return decimalText(doubleParam(question, key, usual), 12);
  };
  const std::string mean = setting("mean", 0);
  const std::string prior = setting("prior", 1);
  const std::string noise = setting("noise", 1);
  std::string data = halfWidth(param(question, "data", "1, 2, 3"));
  std::ranges::replace_if(data, [](char c) { return std::string_view(",;()\t\r\n").contains(c); }, ' ');
  std::vector<std::string> samples;
  double sum = 0;
  for (const std::string_view word : split(data, ' ')) {
    const std::optional<double> sample = parseDouble(word);
    if (sample) samples.push_back(decimalText(*sample, 12));
    sum += sample.value_or(0);
  }
  const auto term = [](const std::string& number) {
    return number.starts_with('-') ? "(0 " + number + ")" : number;
  };
  const std::string precision =
      "(1 / " + prior + " + " + std::to_string(samples.size()) + " / " + noise + ")";
  const std::string weighted =
      "(" + term(mean) + " / " + prior + " + " + term(decimalText(sum, 15)) + " / " + noise + ")";
  screen.turnTo(loadExample("gaussian").value_or(Network()));
  screen.offerValue("number", weighted + " / " + precision, "builder.ask-posterior-mean",
                    {mean, prior, noise, join(samples, ", ")});
}

struct Rule {
  std::string_view sign;  ///< A key that the view declares, or the id of a view.
  void (*offer)(Screen&);
};

/// The first that applies is taken, so a new view that shares its keys with an old one needs no line here.
constexpr Rule kRules[] = {{"most-probable", fromMostProbable},
                           {"messages", fromMessages},
                           {"structure", fromStructure},
                           {"sampled-from", fromFit},
                           {"visit", fromSample},
                           {"sequence", fromTime},
                           {"intervene", fromIntervene},
                           {"adjust", fromAdjust},
                           {"identify", fromIdentify},
                           {"counterfactual", fromWhatIf},
                           {"list", fromIndependences},
                           {"from", fromStatement},
                           {"prune", fromElimination},
                           {"evidence", fromFocus},
                           {"node", fromNode},
                           {"joint", fromFilter},
                           {"copies", fromPlates},
                           {"noise", fromGaussian},
                           {"moralize", fromMoralize},
                           {"equivalence", fromEquivalence}};

std::optional<Error> faultIn(const FittingExercise& candidate) {
  if (std::optional<Error> large = lessons::tooLargeForLesson(*candidate.model)) return large;
  const Result<Exercise> posed =
      makeExercise({.kind = candidate.kind, .model = candidate.model, .question = candidate.question});
  return posed ? std::nullopt : std::optional(posed.error());
}

}  // namespace

Result<std::vector<FittingExercise>> fittingExercises(const Document& document, Language language) {
  const auto declared = std::ranges::find(chapterViews(), document.view, &View::id);
  if (declared == chapterViews().end()) return fail(ErrorCode::Unsupported, "builder.no-exercise");
  const View& view = **declared;

  ViewContext context{document.model, document.question, language};
  const OpenedView opened = openView(chapterViews(), view.id, context);
  if (!opened) return std::unexpected(opened.error());
  if (std::optional<Error> problem = (*opened)->problem()) return std::unexpected(std::move(*problem));
  context.question = withModelQuestion(document.question, *document.model);
  if (findKey(view, kLikelihoodsKey.name) != nullptr &&
      !likelihoodsAt(*document.model, context.question).empty())
    return fail(ErrorCode::Unsupported, "uncertain.no-exercise");
  Screen screen{std::move(context), document.question,
                **opened,           std::clamp(document.step, 0, (*opened)->stepCount() - 1),
                document.pick,      {}};
  const Rule* rule = std::ranges::find_if(
      kRules, [&](const Rule& row) { return row.sign == view.id || findKey(view, row.sign) != nullptr; });
  (rule == std::end(kRules) ? fromWholeModel : rule->offer)(screen);

  std::vector<FittingExercise> fitting;
  std::optional<Error> firstFault;
  for (FittingExercise& candidate : screen.found) {
    std::optional<Error> fault = faultIn(candidate);
    if (lessons::tooLargeForLesson(*candidate.model)) {
      for (std::shared_ptr<const Network>& smaller :
           smallerModels(*candidate.model, candidate.kind, candidate.question)) {
        FittingExercise onIt{candidate.kind, candidate.question, std::move(smaller), candidate.wording, true};
        if (!fault || faultIn(onIt)) continue;
        candidate = std::move(onIt);
        fault.reset();
      }
    }
    if (!fault)
      fitting.insert(candidate.kind == view.id ? fitting.begin() : fitting.end(), std::move(candidate));
    if (!firstFault) firstFault = std::move(fault);
  }
  if (!fitting.empty()) return fitting;
  return firstFault ? std::unexpected(*firstFault) : fail(ErrorCode::Unsupported, "builder.no-exercise");
}

}  // namespace bayesball::teaching
