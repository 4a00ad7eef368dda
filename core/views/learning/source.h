#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "core/model/dataset.h"
#include "core/views/kit/keys.h"
#include "core/views/kit/refusal.h"

// Which rows a view of this chapter learns from: the table that the user brought, or else a sample. A sample
// is only its keys, so a link, a lesson or an attribute can ask for one without holding any data.
namespace bayesball {

/// "model" for the open model, or an example's id. Without it, the user's table if there is one, else
/// "model".
inline constexpr Key kSampledFromKey{"sampled-from"};
/// As that key's value: the user's table, and no sample in its place if there is none.
inline constexpr std::string_view kOwnTableSource = "table";
inline constexpr Key kRowsKey{"rows", Key::Type::Number};
/// The share of a sample's cells that are blanked at random, from 0 to 0.9.
inline constexpr Key kMissingKey{"missing", Key::Type::Number};
/// The variables that a sample leaves out, as it does every latent one. They are names in the sampled model.
inline constexpr Key kUnseenKey{"unseen"};

/// A sample is drawn in one go, so it is kept small.
inline constexpr std::size_t kMostSampledRows = 100'000;
inline constexpr std::size_t kMostSampledCells = 2'000'000;

struct DataSource {
  /// Never null, and has a row and a column. The same source gives the same address, by which a view may keep
  /// what it has worked out.
  std::shared_ptr<const Dataset> data;
  /// Of a sample: the model that it was drawn from, whose variables have the columns' names. Otherwise null.
  std::shared_ptr<const Network> truth;
  std::uint64_t seed = 0;
  double missing = 0;
  NodeSet hidden;    ///< Nodes of `truth`.
  std::string name;  ///< Of the user's table.

  bool isSample() const { return truth != nullptr; }
};

/// Few enough to count by hand, and for an estimate to be visibly off.
inline constexpr std::size_t kUsualRows = 100;
/// Enough for the strong edges of the examples, and too few for their rare causes.
inline constexpr std::size_t kUsualStructureRows = 1'000;

/// The rows that the question asks for. A sample has `usualRows` unless the question says otherwise.
Result<DataSource> readSource(const ViewContext& context, std::size_t usualRows);
/// Opens a view on its rows, or else a scene that says why there are none and where to get some.
OpenedView withData(const ViewContext& context, std::size_t usualRows,
                    const std::function<OpenedView(const DataSource&)>& open);

/// Wherever they are drawn: what was worked out from the rows is kept while a node is dragged.
bool haveSameVariables(const Network& a, const Network& b);

/// The same sample with another number of rows. The shorter of the two is the start of the longer.
Dataset resampled(const DataSource& source, std::size_t rows);

/// "200 rows sampled from Asia", or "891 rows of titanic".
Text describeSource(const DataSource& source, Language language);
/// For beside the question: a menu, `source`, that is labelled with the number of rows. It changes their
/// number, draws another sample, chooses between a sample and the user's table, and leads to the view `data`.
Control sourceMenu(const ViewContext& context, const DataSource& source);

/// The button `adopt`. It makes `learned` the open model, as a new piece of work, and shows its beliefs.
Control adoptButton(Language language, std::function<Network()> learned);
/// The keys of `question` that choose the rows, for going to another view of the chapter.
Params sourceKeys(const Params& question);
/// The button `to-data`, a way out that leads to the view `data`.
Control dataButton(const ViewContext& context);

}  // namespace bayesball
