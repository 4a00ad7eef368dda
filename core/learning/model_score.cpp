#include "core/learning/model_score.h"

#include <expected>
#include <string>

#include "core/learning/alignment.h"
#include "core/learning/fitting.h"
#include "core/learning/learn.h"
#include "core/learning/scores.h"

namespace bayesball {

Result<double> scoreModel(const Network& model, const SharedTable& table, const ScoreOptions& options) {
  if (const Result<void> sort = checkFittable(model); !sort) return std::unexpected(sort.error());
  const Result<Alignment> aligned = alignTo(model, *table->data, table.get());
  if (!aligned) return std::unexpected(aligned.error());
  const Dataset& data = aligned->data;
  const Dag& dag = aligned->model.dag;

  if (!isComplete(data) && !options.completeOnly) {
    if (options.kind == ScoreKind::Bdeu)
      return fail(ErrorCode::InvalidQuestion, "api.bdeu-gaps", {model.name(emptiestColumn(data))});
    const Result<FittedNetwork> fit = fitNetwork(model, *table->data, {.table = table});
    if (!fit) return std::unexpected(fit.error());
    double parameters = 0;
    for (NodeId node = 0; node < data.size(); ++node)
      parameters += familyParameters(data, node, dag.parents(node));
    const double price = options.kind == ScoreKind::Bic ? parameterPrice(caseCount(data)) : 0;
    return fit->logLikelihood - (parameters * price);
  }

  const Dataset rows = completeRows(data);
  if (rows.rowCount == 0)
    return fail(ErrorCode::InvalidQuestion, "api.no-complete-row", {model.name(emptiestColumn(data))});
  if (options.kind == ScoreKind::Bdeu) return graphBdeu(rows, dag, options.sampleSize);
  const Score score = graphScore(rows, dag);
  return options.kind == ScoreKind::Bic ? score.bic : score.logLikelihood;
}

}  // namespace bayesball
