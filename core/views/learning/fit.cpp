#include <algorithm>
#include <iterator>
#include <optional>
#include <string_view>
#include <utility>

#include "core/base/strings.h"
#include "core/views/learning/fit_counted.h"
#include "core/views/learning/fit_frame.h"

// The view `fit`: its keys, and which of its four methods a question opens.
namespace bayesball {
namespace {

/// Where none is named: the one that the other keys are for, or else the simplest that suits the data.
FitMethod impliedFitMethod(const ViewContext& context, const DataSource& source) {
  const auto has = [&](std::string_view key) { return !param(context.question, key).empty(); };
  if (has("predict")) return FitMethod::NaiveBayes;
  if (has("start") || has("restarts")) return FitMethod::Em;
  const auto rows = countedRows(context, source);
  if (rows->alignment && !isComplete(rows->alignment->data) && !whyFewColumns(*rows->alignment, source))
    return FitMethod::Em;
  return has("prior") || has("seen") ? FitMethod::Prior : FitMethod::Counts;
}

OpenedView openFitOn(const ViewContext& context, const DataSource& source) {
  FitQuestion question{context, source};
  const auto* named = std::ranges::find(kFitMethods, param(context.question, "method"));
  question.method = named == std::end(kFitMethods) ? impliedFitMethod(context, source)
                                                   : static_cast<FitMethod>(named - std::begin(kFitMethods));
  if (const std::string_view prior = trim(param(context.question, "prior")); !prior.empty()) {
    question.prior = parseDouble(prior);
    if (!question.prior || *question.prior < 0 || *question.prior > kMostPrior)
      return fail(ErrorCode::InvalidQuestion, "fitting.bad-prior");
  }
  constexpr OpenedView (*kOpeners[])(FitQuestion) = {openCountsFit, openPriorFit, openEmFit,
                                                     openNaiveBayesFit};
  const auto open = kOpeners[static_cast<int>(question.method)];
  return open(std::move(question));
}

OpenedView openFit(const ViewContext& context) {
  return withData(context, kUsualRows, [&](const DataSource& source) { return openFitOn(context, source); });
}

constexpr Key kFitKeys[] = {
    {"method", Key::Type::Choice, "counts|prior|em|naive-bayes"},
    kNodeKey,
    {"entry", Key::Type::Number},
    {"prior", Key::Type::Number},
    {"seen", Key::Type::Number},
    {"start"},
    {"restarts", Key::Type::Number},
    {"predict"},
    {"shown-row", Key::Type::Number},
    kSampledFromKey,
    kRowsKey,
    kMissingKey,
    kUnseenKey,
    kSeedKey,
    {.name = "attempt", .asked = false},
};

}  // namespace

extern const View kFitView{
    .id = "fit", .chapter = Chapter::Learning, .keys = kFitKeys, .open = openFit, .readsTable = true};

}  // namespace bayesball
