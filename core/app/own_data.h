#pragma once

#include <optional>
#include <string_view>

#include "core/model/own_table.h"
#include "core/views/kit/view.h"

// The user's table in the document: how it comes in, what it outlasts, and how it is kept out of what is
// shared.
namespace bayesball {

/// The view in which a table that has come in is looked over.
inline constexpr std::string_view kReviewView = "data";
/// An effect for the presenter: the action's table is the page's own, and so no work of the user's.
inline constexpr std::string_view kPageTableEffect = "page-table";

/// Whether the view on screen learns from the table, and not from a sample.
bool showsItsTable(const Document& document);

/// Puts a table that the user has brought in the document, and opens it for review.
void takeTable(Session& session, SharedTable table);
/// The same for the table of a page with these attributes, whose view and question stay.
void takePageTable(Session& session, SharedTable table, const Params& attributes);
/// Whether the attributes name a table.
bool namesTable(const Params& attributes);
/// Makes a document that a page asks for show the page's table, and no sample while that is on its way.
void awaitPageTable(Document& document);
/// What such a document shows until then. Otherwise nothing, and `context` is ready for the view.
std::optional<OpenedView> waitingForTable(const View& view, ViewContext& context);

/// For a stored document that has no table, and is not to be given the one that is open.
SharedTable noTable();
/// Gives the table of `before` to a document that was made afresh. A view that a lesson leads to keeps to the
/// lesson's own rows.
void carryTable(const Document& before, Document& now);
/// Whether the rows of `before` are gone from `now`, where a change of choices would have kept them.
bool replacesTable(const Document& before, const Document& now);
/// Makes the views forget what they were asked of the columns of an earlier table.
void forgetColumns(Document& document);
/// Makes a document whose table cannot be found say so, where it would show a sample in its place.
void noteTableLost(Document& document);

/// For somebody who does not get the table: with no cell of it, and with a view that asks for it.
Document withoutTable(Document document);
/// For somebody who does: without the columns that are left out, and the notes on the file. It is good only
/// for packing. Nothing if it is far too large for a link.
std::optional<OwnTable> tableToShare(const OwnTable& table);

/// "891 rows of “titanic”".
Text describeTable(const OwnTable& table, Language language);

}  // namespace bayesball
