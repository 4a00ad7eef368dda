#include "core/views/kit/order_panel.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "core/model/question.h"

namespace bayesball {
namespace {

enum class Move : std::uint8_t { First, Earlier, Later, Group, Ungroup };

GroupedOrder moved(GroupedOrder order, int index, Move move) {
  const auto at = order.begin() + index;
  if (move == Move::First) std::rotate(order.begin(), at, at + 1);
  if (move == Move::Earlier) std::iter_swap(at - 1, at);
  if (move == Move::Later) std::iter_swap(at, at + 1);
  if (move == Move::Group) return merged(std::move(order), index);
  if (move == Move::Ungroup) {
    const GroupedOrder singles = oneAtATime(*at);
    order.insert(order.erase(at), singles.begin(), singles.end());
  }
  return order;
}

/// What the rows of the panel own between them.
struct OrderRows {
  std::shared_ptr<const Network> model;
  Narrator words;
  OrderChoice choice;
};

Cell moveCell(const std::shared_ptr<const OrderRows>& rows, int index, Move move, bool possible) {
  struct Wording {
    const char* id;
    const char* sign;
    const char* spoken;
  };
  static constexpr Wording kWordings[] = {
      {"first", "sums.first", "sums.move-first"},       {"earlier", "sums.earlier", "sums.move-earlier"},
      {"later", "sums.later", "sums.move-later"},       {"group", "sums.group", "sums.move-group"},
      {"ungroup", "sums.ungroup", "sums.move-ungroup"},
  };
  if (!possible) return {};
  const Wording& wording = kWordings[static_cast<int>(move)];
  const NodeSet& group = rows->choice.order[index];
  Cell cell = textCell(toned(rows->words.say(wording.sign), Tone::Asked));
  // The id follows the variable, so the keyboard's focus stays with it as it moves.
  cell.id = std::string("order-") + wording.id + "-" + std::to_string(group.front());
  cell.spoken = plainText(rows->words.say(wording.spoken, {rows->words.prose(group)}));
  cell.action = [rows, index, move](Session& session, std::string_view value) {
    const OrderChoice& choice = rows->choice;
    const GroupedOrder order = moved(choice.order, index, move);
    (choice.rearrange ? choice.rearrange(order) : askOrder(rows->model, order, choice.kept))(session, value);
  };
  return cell;
}

std::vector<Cell> orderRow(const std::shared_ptr<const OrderRows>& rows, int index) {
  const OrderChoice& choice = rows->choice;
  const bool last = index + 1 == std::ssize(choice.order);
  std::vector<Cell> cells{
      textCell(rows->words.variables(choice.order[index])), textCell(largeCountText(choice.sizes[index])),
      moveCell(rows, index, Move::Earlier, index > 0), moveCell(rows, index, Move::Later, !last)};
  if (choice.order.size() > 5) cells.push_back(moveCell(rows, index, Move::First, index > 1));
  if (!choice.groups) return cells;
  cells.push_back(moveCell(rows, index, Move::Group, !last));
  if (std::ranges::any_of(choice.order, [](const NodeSet& group) { return group.size() > 1; }))
    cells.push_back(moveCell(rows, index, Move::Ungroup, choice.order[index].size() > 1));
  return cells;
}

}  // namespace

Action askOrder(const std::shared_ptr<const Network>& model, const GroupedOrder& order, Params kept) {
  kept["order"] = writeGroups(*model, order);
  return ask(std::move(kept));
}

bool showsOrderPanel(const ViewContext& context) { return param(context.question, "reorder") == "on"; }

Control orderButton(const ViewContext& context, const Narrator& words, const GroupedOrder& order) {
  constexpr std::size_t kMostLetters = 22;
  std::vector<Formula> items;
  std::size_t letters = 0;
  for (const NodeSet& group : order) {
    const Formula names = words.variables(group);
    letters += plainText(names).size() + 2;
    if (letters > kMostLetters) {
      items.push_back(math::number("…"));
      break;
    }
    items.push_back(group.size() > 1 ? math::brackets(names) : names);
  }
  const bool open = showsOrderPanel(context);
  Control control = button("order", words.say("sums.order-is", {math::list(std::move(items))}),
                           adjust({{"reorder", open ? "off" : "on"}}));
  control.selected = open;
  return control;
}

GroupedOrder merged(GroupedOrder order, std::size_t index) {
  order[index].insert(order[index].end(), order[index + 1].begin(), order[index + 1].end());
  order.erase(order.begin() + static_cast<std::ptrdiff_t>(index) + 1);
  return order;
}

GroupedOrder oneAtATime(const NodeSet& nodes) {
  GroupedOrder order;
  for (const NodeId node : nodes) order.push_back({node});
  return order;
}

Panel orderPanel(const ViewContext& context, const Narrator& words, OrderChoice choice) {
  Controls presets{{}, std::move(choice.presets)};
  presets.controls.push_back(button("order-close", words.say("sums.close"), adjust({{"reorder", "off"}})));
  const auto rows = std::make_shared<const OrderRows>(OrderRows{context.model, words, std::move(choice)});
  Panel made = panel("order", words.say("sums.order"), {std::move(presets)});
  if (rows->choice.order.empty()) return made;

  Table table;
  table.rowCount = rows->choice.order.size();
  table.row = [rows](std::size_t index) { return orderRow(rows, static_cast<int>(index)); };
  table.header = {textCell(words.say("sums.variables")), textCell(rows->choice.sizeHeading)};
  table.header.resize(table.row(0).size());
  made.blocks.emplace_back(Tables{{std::move(table)}});

  const Action typed = [rows](Session& session, std::string_view text) {
    const Result<GroupedOrder> order = readGroups(*rows->model, text);
    if (order) return askOrder(rows->model, *order, rows->choice.kept)(session, text);
    session.notice = describe(order.error(), session.language);
  };
  made.blocks.emplace_back(Controls{{},
                                    {field("order-text", words.say("sums.type-order"),
                                           writeGroups(*context.model, rows->choice.order), typed)}});
  return made;
}

}  // namespace bayesball
