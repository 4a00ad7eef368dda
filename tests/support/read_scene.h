#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/app/views.h"

// Drives a view as the page does, and reads its scenes out as plain text.
namespace bayesball::reading {

/// Everything in a scene that has an id, and all its words.
struct Reading {
  std::string text;
  std::vector<std::string> ids;
  std::vector<std::pair<std::string, Action>> actions;

  void note(const std::string& id, const Action& action);
  void read(const Formula& formula);
  void read(const std::vector<Control>& controls);
  /// A lit cell is in <>, and the chosen one in {}.
  void read(const std::vector<Cell>& cells);

  void operator()(const Paragraph& paragraph);
  void operator()(const Derivation& derivation);
  void operator()(const Tables& tables);
  void operator()(const BarChart& chart);
  void operator()(const Controls& controls);
  void operator()(const Tiles& tiles);
  /// A token's copies read "above", "caught" or "through", sieve by sieve.
  void operator()(const Sieves& sieves);
  void operator()(const Mixtures& mixtures);
  void operator()(const Lottery& lottery);
  void operator()(const Swarm& swarm);
  void operator()(const Bitmaps& bitmaps);
  void operator()(const Plots& plots);
  void operator()(const Gallery& gallery);

  bool idsAreUnique() const;
};

Reading read(const Scene& scene);

/// A session on one view.
class Student {
 public:
  Student(Network model, std::string view, Params question = {}, Language language = Language::English);

  OpenedView open() const;
  Scene scene() const;
  std::string page() const;
  /// Every step, one after another.
  std::string allPages() const;

  Student& goTo(int step);
  Student& goToEnd();
  /// False if the scene has nothing with this id.
  bool press(std::string_view id, std::string_view value = {});
  void click(std::string_view name);

  Session session;
};

}  // namespace bayesball::reading
