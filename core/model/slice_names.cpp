#include "core/model/slice_names.h"

#include <cstddef>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "core/base/strings.h"

namespace bayesball {
namespace {

constexpr std::string_view kEndings =
    "0:1 1:2 0:t t-1:t t:t+1 n-1:n n:n+1 k-1:k k:k+1 :' prev: :next prev:next prev:curr before:after "
    "old:new yesterday:today today:tomorrow 어제:오늘 오늘:내일";
constexpr std::string_view kSeparators = "_ .([{}])";

/// With plain digits for subscripts, and one kind of prime.
std::string plainName(const std::string& name) {
  std::string plain;
  for (std::size_t offset = 0; offset < name.size();) {
    char32_t c = nextCodePoint(name, offset);
    if (c >= U'₀' && c <= U'₉') c -= U'₀' - U'0';
    if (c == U'′' || c == U'’') c = U'\'';
    plain += encodeUtf8(c);
  }
  return halfWidth(plain);
}

/// Takes the ending off, in any letter case and with any separators in and about it. False if it is not
/// there.
bool dropEnding(std::string& name, std::string_view ending) {
  const auto dropSeparators = [&] { name.erase(name.find_last_not_of(kSeparators) + 1); };
  for (std::size_t left = ending.size(); left > 0; --left) {
    dropSeparators();
    if (name.empty() || lowered(name.substr(name.size() - 1))[0] != ending[left - 1]) return false;
    name.pop_back();
  }
  dropSeparators();
  return !name.empty();
}

}  // namespace

std::vector<Naming> namingsOf(const Network& network) {
  std::vector<std::string> names;
  names.reserve(network.variables.size());
  for (const Variable& variable : network.variables)
    names.push_back(variable.isFixed() ? "" : plainName(variable.name));

  std::vector<Naming> namings;
  for (const std::string_view endings : split(kEndings, ' ')) {
    const std::vector<std::string_view> both = split(endings, ':');
    Naming naming{std::string(both[0]), std::string(both[1])};
    std::vector<std::string> stems = names;
    std::unordered_map<std::string_view, NodeId> earlier;
    for (NodeId node = 0; node < network.size(); ++node) {
      if (dropEnding(stems[node], naming.before)) earlier.emplace(stems[node], node);
    }
    for (NodeId node = 0; node < network.size(); ++node) {
      std::string stem = names[node];
      const auto found = dropEnding(stem, naming.after) ? earlier.find(stem) : earlier.end();
      if (found != earlier.end()) naming.pairs.push_back({found->second, node});
    }
    if (!naming.pairs.empty()) namings.push_back(std::move(naming));
  }
  return namings;
}

std::string withoutTime(const std::string& name, const std::string& after) {
  std::string stem = plainName(name);
  const std::size_t length = stem.size();
  if (!dropEnding(stem, after)) return name;
  // The t of "Light" is no time, though that of "Ut" is.
  const bool inWord = stem.size() > 1 && stem.size() + 1 == length && stem.back() >= 'a' && after == "t";
  if (inWord) return name;
  if (stem.size() > 2 && stem.ends_with('t') && kSeparators.contains(stem[stem.size() - 2]))
    dropEnding(stem, "t");
  return stem.size() > 1 && stem.ends_with('-') ? stem.substr(0, stem.size() - 1) : stem;
}

NodeSet nextByNumber(const Network& network) {
  std::vector<std::string> names;
  names.reserve(network.variables.size());
  for (const Variable& variable : network.variables) names.push_back(plainName(variable.name));
  std::unordered_map<std::string_view, NodeId> index;
  for (NodeId node = 0; node < network.size(); ++node) index.emplace(names[node], node);

  NodeSet next(network.size(), kNoNode);
  for (NodeId node = 0; node < network.size(); ++node) {
    std::string name = names[node];
    const std::size_t end = name.find_last_not_of(kSeparators) + 1;
    std::size_t start = end;
    while (start > 0 && isDigit(name[start - 1])) --start;
    const std::optional<int> number = parseInt(std::string_view(name).substr(start, end - start));
    if (!number) continue;
    const auto found = index.find(name.replace(start, end - start, std::to_string(*number + 1LL)));
    if (found != index.end()) next[node] = found->second;
  }
  return next;
}

}  // namespace bayesball
