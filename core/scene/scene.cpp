#include "core/scene/scene.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/scene/numbers.h"

namespace bayesball {
namespace {

Control control(Control::Kind kind, std::string id, Text label, Action action) {
  Control made;
  made.kind = kind;
  made.id = std::move(id);
  made.label = std::move(label);
  made.action = std::move(action);
  return made;
}

}  // namespace

Control button(std::string id, Text label, Action action) {
  return control(Control::Kind::Button, std::move(id), std::move(label), std::move(action));
}

Control toggle(std::string id, Text label, bool selected, Action action) {
  Control made = control(Control::Kind::Toggle, std::move(id), std::move(label), std::move(action));
  made.selected = selected;
  return made;
}

Control menu(std::string id, Text label, std::vector<Control> items) {
  Control made = control(Control::Kind::Menu, std::move(id), std::move(label), {});
  made.items = std::move(items);
  return made;
}

Control slider(std::string id, Text label, double number, double low, double high, double step,
               Action action) {
  Control made = control(Control::Kind::Slider, std::move(id), std::move(label), std::move(action));
  made.value = decimalText(number);
  made.number = number;
  made.low = low;
  made.high = high;
  made.step = step;
  return made;
}

Control field(std::string id, Text label, std::string value, Action action) {
  Control made = control(Control::Kind::Field, std::move(id), std::move(label), std::move(action));
  made.value = std::move(value);
  return made;
}

Table tableOf(std::vector<Cell> header, std::vector<std::vector<Cell>> rows) {
  Table table;
  table.header = std::move(header);
  table.rowCount = rows.size();
  table.row = [shared = std::make_shared<const std::vector<std::vector<Cell>>>(std::move(rows))](
                  std::size_t i) { return (*shared)[i]; };
  return table;
}

const Control* findControl(const Scene& scene, std::string_view id) {
  if (const auto found = std::ranges::find(scene.actions, id, &Control::id); found != scene.actions.end())
    return &*found;
  for (const Panel& panel : scene.panels) {
    for (const Block& block : panel.blocks) {
      const auto* row = std::get_if<Controls>(&block);
      if (row == nullptr) continue;
      const auto found = std::ranges::find(row->controls, id, &Control::id);
      if (found != row->controls.end()) return &*found;
    }
  }
  return nullptr;
}

Text narration(const Scene& scene) {
  if (scene.panels.empty() || !scene.panels.front().reading) return scene.sentence;
  Text text;
  for (const Block& block : scene.panels.front().blocks) {
    if (const auto* derivation = std::get_if<Derivation>(&block))
      text += derivation->lines.front().right + Text("\n");
    if (const auto* row = std::get_if<Controls>(&block)) {
      for (const Control& control : row->controls) {
        if (control.kind == Control::Kind::Toggle) text += "· " + control.label + "\n";
      }
    }
    const auto* paragraph = std::get_if<Paragraph>(&block);
    if (paragraph == nullptr) continue;
    // Feedback on a choice is the only news on its page.
    if (paragraph->style == Paragraph::Style::Callout) text = {};
    text += paragraph->text + "\n";
  }
  return text + scene.sentence;
}

}  // namespace bayesball
