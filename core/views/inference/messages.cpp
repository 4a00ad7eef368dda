// Sum-product and max-sum on a factor graph. message_view.h has the walkthroughs, and denoising.h the
// picture.
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/model/question.h"
#include "core/views/inference/denoising.h"
#include "core/views/inference/message_view.h"
#include "core/views/kit/keys.h"
#include "core/views/kit/needs.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/kit/workspace.h"

namespace bayesball {

extern const View kMessagesView;

namespace {

constexpr Key kSubjectKey{"subject", Key::Type::Choice, "graph|picture"};
constexpr Key kAlgorithmKey{"algorithm", Key::Type::Choice, "sum-product|max-sum"};
constexpr Key kDampingKey{"damping", Key::Type::Number};
constexpr double kMostDamping = 0.9;

bool showsPicture(const Params& question) { return param(question, kSubjectKey.name) == "picture"; }
bool maximises(const Params& question) { return param(question, kAlgorithmKey.name) == "max-sum"; }

OpenedView refuseWithWays(const ViewContext& context, Refusal refusal) {
  Error problem = refusal.error;
  Scene scene = refusalScene(context, std::move(refusal));
  scene.controls = messageWays(context);
  return oneScene(std::move(scene), std::move(problem));
}

OpenedView openMessages(const ViewContext& given) {
  if (showsPicture(given.question)) return openDenoising(given, messageWays(given));
  ViewContext context = given;
  if (!context.workspace) context.workspace = std::make_shared<Workspace>();
  // Only the graph has needs, so the view cannot declare them.
  View needy = kMessagesView;
  needy.needs = {.randomVariable = true, .example = "burglary"};
  if (std::optional<Refusal> refusal = unmetNeed(needy, context))
    return refuseWithWays(context, std::move(*refusal));

  const Network& network = *context.model;
  Result<Focus> focus = readFocus(network, withModelQuestion(context.question, network));
  if (!focus) return std::unexpected(focus.error());
  if (network.variables[focus->node].isFixed())
    focus->node = withoutFixed(network, allNodes(network)).front();
  const LoopyOptions options{.reduction = maximises(context.question) ? Reduction::Max : Reduction::Sum,
                             .damping = doubleParam(context.question, kDampingKey.name, 0)};
  if (options.damping < 0 || options.damping > kMostDamping)
    return fail(ErrorCode::InvalidQuestion, "messages.bad-damping");

  std::shared_ptr<MessageWork> work = context.workspace->kept<MessageWork>();
  if (!work || !work->answers(network, focus->evidence, focus->node, options)) {
    Result<FactorGraph> graph = factorGraphOf(network, focus->evidence);
    if (!graph)
      return refuseWithWays(context,
                            {graph.error(), {exampleButton(context.language, "burglary", "messages")}});
    work = std::make_shared<MessageWork>(context.model, std::move(*graph), focus->node, options);
    context.workspace->keep(work);
    for (int slice = 0; slice < kSlicesAtOnce; ++slice) work->work(context.workspace->engine);
  }
  return (work->hasLoop() ? loopyMessages : treeMessages)(context, std::move(*focus), work);
}

constexpr Key kMessagesKeys[] = {kEvidenceKey, kNodeKey,    kTargetsKey, kFocusModeKey, kAlgorithmKey,
                                 kDampingKey,  kSubjectKey, kPictureKey, kNoiseKey,     kCouplingKey,
                                 kCleanerKey,  kTypingKey,  kSeedKey};

}  // namespace

std::vector<Control> messageWays(const ViewContext& context) {
  const std::string now = showsPicture(context.question) ? "picture"
                          : maximises(context.question)  ? "max-sum"
                                                         : "sum-product";
  std::vector<Control> ways;
  for (const std::string way : {"sum-product", "max-sum", "picture"}) {
    Params changes{{std::string(kSubjectKey.name), way == "picture" ? "picture" : "graph"}};
    if (way != "picture") changes[std::string(kAlgorithmKey.name)] = way;
    ways.push_back(toggle("messages-" + way, say(context.language, "messages." + way), way == now,
                          ask(std::move(changes))));
  }
  return ways;
}

const View kMessagesView{.id = "messages",
                         .chapter = Chapter::Inference,
                         .place = 156,
                         .keys = kMessagesKeys,
                         .open = openMessages};

}  // namespace bayesball
