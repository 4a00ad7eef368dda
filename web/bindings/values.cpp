#include "web/bindings/values.h"

#include <emscripten/bind.h>

#include <cstddef>
#include <cstdint>

namespace bayesball::bindings {

using emscripten::val;

val toJs(const Params& params) {
  val object = val::object();
  for (const auto& [key, value] : params) object.set(key, value);
  return object;
}

val toJs(const Markup& markup) {
  if (markup.tag.empty() && markup.children.empty()) return val(markup.text);
  val attributes = val::object();
  for (const auto& [name, value] : markup.attributes) attributes.set(name, value);
  val children = val::array();
  if (!markup.text.empty()) children.call<void>("push", markup.text);
  for (const Markup& child : markup.children) children.call<void>("push", toJs(child));
  val object = val::object();
  object.set("tag", markup.tag);
  object.set("attributes", attributes);
  object.set("children", children);
  return object;
}

val toJsBytes(std::string_view bytes) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
  return val(emscripten::typed_memory_view(bytes.size(), first)).call<val>("slice");
}

Params paramsFrom(const val& object) {
  Params params;
  const val keys = val::global("Object").call<val>("keys", object);
  for (const std::string& key : emscripten::vecFromJSArray<std::string>(keys)) {
    params[key] = object[key].as<std::string>();
  }
  return params;
}

Message messageFrom(const val& object) {
  return {object["key"].as<std::string>(), emscripten::vecFromJSArray<std::string>(object["arguments"])};
}

std::string bytesFrom(const val& array) {
  // Embind's own conversion to std::string copies a byte at a time.
  std::string bytes(array["length"].as<std::size_t>(), '\0');
  auto* first = reinterpret_cast<std::uint8_t*>(bytes.data());
  val(emscripten::typed_memory_view(bytes.size(), first)).call<void>("set", array);
  return bytes;
}

}  // namespace bayesball::bindings
