#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/learning/alignment.h"
#include "core/model/own_table.h"
#include "core/scene/narrator.h"
#include "core/views/learning/source.h"

// What the pages of the view `data` share.
namespace bayesball {

/// The columns of the user's table, those that are left out among them, or the columns of a sample.
class DataStory {
 public:
  /// Of the user's table if `source` has no rows.
  DataStory(ViewContext context, DataSource source);

  const ViewContext& context() const { return context_; }
  const DataSource& source() const { return source_; }
  /// Null for a sample.
  const OwnTable* table() const { return source_.isSample() ? nullptr : context_.table.get(); }
  /// Null while the table has a problem.
  const Dataset* data() const { return source_.isSample() ? source_.data.get() : table()->data.get(); }

  std::size_t rowCount() const;
  std::size_t columnCount() const;
  /// Without states or cells if it is the weight, is left out, or has a problem.
  const DataColumn& column(std::size_t index) const;
  const std::string& name(std::size_t index) const { return column(index).variable.name; }
  /// A file's values are as it has them, and a sample's are in the reader's language and notation.
  const std::string& stateName(std::size_t index, int state) const;
  /// By state. Each row counts for its weight.
  std::vector<double> cases(std::size_t index) const;
  bool needsLook(std::size_t index) const;

  std::size_t chosen() const { return chosen_; }
  /// Opens the page of columns at this one.
  Action choosing(std::size_t index) const;

  /// The message "data." and this key.
  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const;
  Text tell(const Message& message) const { return describe(message, context_.language); }

 private:
  ViewContext context_;
  DataSource source_;
  std::shared_ptr<const Network> sampled_;  ///< A node for each column of a sample.
  Narrator words_;
  std::size_t chosen_ = 0;
};

/// "1,309"
Text rowsFigure(std::size_t count);
/// With an ellipsis if it is long.
std::string clippedValue(std::string_view text);

/// Gives a column of the document's table another choice, or says in a notice why not.
void setChoice(Session& session, std::size_t column, ColumnChoice choice);
Action settingChoice(std::size_t column, ColumnChoice choice);
/// The choice, with the state that is now called `value` read as `meaning`, or as missing if that is empty.
ColumnChoice withRereading(ColumnChoice choice, const std::string& value, const std::string& meaning);

/// The changes to a question that sample from an example or from "model", or use the table if `example` is
/// empty.
Params samplingKeys(std::string_view example);
/// Makes the sample the document's table.
void keepSample(Session& session, const DataSource& source);

// The parts of the pages.

/// The buttons that open and paste a table.
std::vector<Control> bringingControls(Language language);
/// The sampled model, the invitation, and last the sample's controls, under which the page goes.
Scene sampleScene(const DataStory& story, Controls tabs);
/// Where there is neither a table nor a sample.
Scene sceneWithoutRows(const ViewContext& context, const Error& problem);

/// Every column, a row each.
Table columnsTable(const DataStory& story);
/// The chosen column's states.
BarChart statesChart(const DataStory& story);
/// For a list that is too long to see at once, and for the way from one doubt to the next.
Controls columnFinders(const DataStory& story);
/// Of the user's table, with the controls for its use.
Panel chosenColumnPanel(const DataStory& story);
/// The histogram of the chosen column with its cuts, and the controls for those.
void addCutBlocks(const DataStory& story, std::vector<Block>& blocks);
std::vector<Block> firstRowsBlocks(const DataStory& story);
/// Each variable of the open model with its column.
Table meetingTable(const DataStory& story, const Alignment& alignment);
/// How the columns meet the open model, and the ways to mend what does not.
std::vector<Block> meetingBlocks(const DataStory& story, const Result<Alignment>& alignment);

}  // namespace bayesball
