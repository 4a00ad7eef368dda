#include "web/ui/frame.h"

#include <algorithm>
#include <utility>

namespace bayesball::ui {

Handler onClick(std::function<void()> activate) {
  return [activate = std::move(activate)](const Event& event) {
    if (event.kind == Event::Kind::Activate) activate();
    return event.kind == Event::Kind::Activate;
  };
}

void Interaction::beginFrame() {
  records_.clear();
  handlers_.clear();
  ids_.clear();
}

bool Interaction::add(ControlRecord record, Handler handler) {
  const std::size_t length = record.id.size();
  for (int copy = 2; !ids_.insert(record.id).second; ++copy)
    record.id = record.id.substr(0, length) + "~" + std::to_string(copy);
  if (!containers_.empty()) record.parent = containers_.back();
  const bool hovered = record.id == hover && !record.disabled;
  records_.push_back(std::move(record));
  handlers_.push_back(std::move(handler));
  return hovered;
}

void Interaction::beginContainer(ControlRecord record, Handler handler) {
  add(std::move(record), std::move(handler));
  containers_.push_back(records_.back().id);
}

const ControlRecord* Interaction::find(const std::string& id) const {
  const auto found = std::ranges::find(records_, id, &ControlRecord::id);
  return found == records_.end() ? nullptr : &*found;
}

bool Interaction::dispatch(const Event& event) const {
  const ControlRecord* record = find(event.id);
  if (record == nullptr || record->disabled) return false;
  const Handler& handler = handlers_[record - records_.data()];
  return handler && handler(event);
}

std::string Frame::say(std::string_view key, std::initializer_list<Text> arguments) const {
  return plainText(presenter->say(key, arguments));
}

bool Frame::addButton(ControlRecord record, const Action& action) const {
  return controls->add(std::move(record), [target = presenter, action](const Event& event) {
    if (event.kind == Event::Kind::Activate) target->act(action);
    return event.kind == Event::Kind::Activate;
  });
}

}  // namespace bayesball::ui
