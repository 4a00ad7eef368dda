#include "core/app/own_data.h"

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/app/attributes.h"
#include "core/app/home.h"
#include "core/app/navigation.h"
#include "core/app/views.h"
#include "core/base/error.h"
#include "core/base/params.h"
#include "core/base/strings.h"
#include "core/lessons/lessons.h"
#include "core/model/column_choice.h"
#include "core/model/own_table.h"
#include "core/model/question.h"
#include "core/model/sheet.h"
#include "core/scene/catalogue.h"
#include "core/scene/numbers.h"
#include "core/views/kit/document_text.h"
#include "core/views/kit/keys.h"
#include "core/views/kit/refusal.h"
#include "core/views/kit/session.h"
#include "core/views/kit/view.h"
#include "core/views/learning/source.h"

namespace bayesball {
namespace {

/// As the value of `sampled-from`: the table that the page names.
constexpr std::string_view kPageTableSource = "data-src";

std::string sourceIn(const Params& question) { return keyword(question, kSampledFromKey.name); }

void setSource(Params& question, std::string_view source) {
  question[std::string(kSampledFromKey.name)] = source;
}

bool asksForTable(const Params& question) {
  const std::string source = sourceIn(question);
  return source.empty() || source == kOwnTableSource || source == kPageTableSource;
}

void review(Session& session) {
  if (const Action go = switchingView(session.document, kReviewView)) go(session, {});
  session.document.step = 0;
  session.document.pick.clear();
}

}  // namespace

bool showsItsTable(const Document& document) {
  return document.table && declarationOf(document.view).readsTable && asksForTable(document.question);
}

void takeTable(Session& session, SharedTable table) {
  review(session);
  Document& document = session.document;
  document.question = sourceKeys(document.question);
  setSource(document.question, "");
  document.table = std::move(table);
}

void takePageTable(Session& session, SharedTable table, const Params& attributes) {
  Document& document = session.document;
  // After a reload, what the user has made of it is there already.
  if (document.table && document.table->sheet->fingerprint == table->sheet->fingerprint) return;
  const bool inLesson = declarationOf(document.view).ownModel && document.view != kHomeView.id;
  if (!inLesson && documentOf(attributes, document.model).view == kReviewView && document.view != kReviewView)
    review(session);
  document.table = std::move(table);
  session.effects.push_back({std::string(kPageTableEffect), {}});
}

bool namesTable(const Params& attributes) {
  return !param(attributes, "data-src").empty() || !param(attributes, "data-table").empty();
}

void awaitPageTable(Document& document) {
  if (declarationOf(document.view).readsTable && asksForTable(document.question))
    setSource(document.question, kPageTableSource);
}

std::optional<OpenedView> waitingForTable(const View& view, ViewContext& context) {
  if (!view.readsTable || sourceIn(context.question) != kPageTableSource) return std::nullopt;
  if (!context.table) return refuse(context, {fail(ErrorCode::InvalidQuestion, "table.awaited").error(), {}});
  setSource(context.question, "");
  return std::nullopt;
}

SharedTable noTable() { return std::make_shared<const OwnTable>(); }

void carryTable(const Document& before, Document& now) {
  const bool saysNone = now.table && !now.table->sheet;
  if (saysNone) now.table = nullptr;
  if (!saysNone && !now.table && now.identity.number == 0) now.table = before.table;

  const bool leavesLesson =
      now.question.contains(lessons::kWayBackKey) && declarationOf(before.view).ownModel;
  if (!leavesLesson || !declarationOf(now.view).readsTable) return;
  if (now.table == before.table) now.question.emplace(kSampledFromKey.name, "model");
  for (const Key& key : {kRowsKey, kMissingKey, kUnseenKey, kSeedKey}) now.question.emplace(key.name, "");
}

bool replacesTable(const Document& before, const Document& now) {
  return before.table && (!now.table || now.table->sheet != before.table->sheet);
}

void forgetColumns(Document& document) {
  for (auto& [id, question] : document.others.byView) {
    const View& view = declarationOf(id);
    if (!view.readsTable) continue;
    Params kept = sourceKeys(question);
    for (const auto& [name, value] : question) {
      const Key* key = findKey(view, name);
      if (key != nullptr && key->type == Key::Type::Choice) kept[name] = value;
    }
    question = std::move(kept);
    document.others.steps.erase(id);
  }
  if (!document.table && asksForTable(document.question))
    document.question.erase(std::string(kSampledFromKey.name));
}

void noteTableLost(Document& document) {
  if (declarationOf(document.view).readsTable && asksForTable(document.question))
    setSource(document.question, kOwnTableSource);
}

Document withoutTable(Document document) {
  if (showsItsTable(document) || sourceIn(document.question) == kPageTableSource) {
    setSource(document.question, kOwnTableSource);
    // Findings that the model does not know are a row of the table.
    const View& view = declarationOf(document.view);
    std::erase_if(document.question, [&](const auto& entry) {
      const Key* key = findKey(view, entry.first);
      return key != nullptr && key->type == Key::Type::Findings &&
             !readEvidence(*document.model, entry.second);
    });
    document.pick.clear();
  }
  document.table = nullptr;
  return document;
}

std::optional<OwnTable> tableToShare(const OwnTable& table) {
  constexpr std::size_t kMostSharedCells = 4'000'000;
  const std::size_t rowCount = table.sheet->rowCount;
  DataSheet sheet{.rowCount = rowCount, .fileRows = table.sheet->fileRows};
  OwnTable shared{.name = table.name};
  std::size_t textBytes = 0;
  for (std::size_t column = 0; column < table.choices.size(); ++column) {
    if (table.choices[column].use == ColumnUse::LeftOut) continue;
    shared.choices.push_back(table.choices[column]);
    textBytes += table.sheet->columns[column].texts.size();
    if (shared.choices.size() * rowCount > kMostSharedCells || textBytes > kMaxDocumentBytes)
      return std::nullopt;
    sheet.columns.push_back(table.sheet->columns[column]);
  }
  shared.sheet = std::make_shared<const DataSheet>(std::move(sheet));
  return shared;
}

Text describeTable(const OwnTable& table, Language language) {
  return say(language, table.name.empty() ? "table.rows-untitled" : "source.own",
             {countText(static_cast<double>(table.sheet->rowCount)), table.name});
}

}  // namespace bayesball
