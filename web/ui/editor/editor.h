#pragma once

#include <string>

#include "core/explain/walkthrough.h"

namespace bayesball::ui {

/// The editor is a view of one step. What is selected, and what has been typed but is not yet valid, are keys
/// of its question, so undo and autosave cover them too.
OpenedView openEditor(const ViewContext& context);

/// The selected node's name, or nothing.
std::string selectedName(const Document& document);
/// Whether the next node clicked becomes a child of the selected one.
bool isConnecting(const Document& document);

/// A warning about a table that still has a row which does not add up, or nothing.
Text unfinishedTable(const Document& document, Language language);

// What the graph's own gestures do.
Action addNodeAt(Point position);
Action deleteNode(NodeId node);
Action deleteSelectedEdge();
Action connect(NodeId from, NodeId to);
Action toggleConnecting();

}  // namespace bayesball::ui
