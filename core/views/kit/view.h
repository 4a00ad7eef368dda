#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "core/scene/walkthrough.h"
#include "core/views/kit/session.h"

// What a view declares of itself. The menus, the checks of the element and the API, the command's help and
// the refusal of an unsuitable model all follow from this, so nothing outside the core names a view or a key.
namespace bayesball {

class Workspace;
struct View;

/// What a view is opened on.
struct ViewContext {
  std::shared_ptr<const Network> model;
  Params question;
  Language language = Language::English;
  Params progress;
  std::shared_ptr<Workspace> workspace;   ///< Outlives the walkthrough. May be null.
  std::span<const View* const> views;     ///< Those that it may show within itself. `openView` fills this in.
  std::shared_ptr<const OwnTable> table;  ///< The document's, or null.
};

/// In the order of a course. A chapter's name in the catalogue is "chapter." and its id.
enum class Chapter : std::uint8_t { None, Graphs, Independence, Inference, Sampling, Causes, Learning };

/// One key of a question; model/question.h has the notation. A name that stands for nodes or findings does so
/// in all views.
struct Key {
  enum class Type : std::uint8_t {
    Text,
    Number,
    Choice,    ///< One of `choices`.
    Subject,   ///< The nodes that the question is about. If edits leave none of them, the view chooses again.
    Nodes,     ///< A set that may be empty.
    Groups,    ///< A subject in order, with brackets.
    Findings,  ///< Nodes with their states.
    Weights,   ///< Nodes with a number for each state.
  };

  std::string_view name;  ///< With "*" at its end, every name that starts so.
  Type type = Type::Text;
  std::string_view choices;     ///< Separated by "|".
  std::string_view otherNames;  ///< By which the API takes it too, separated by spaces.
  bool asked = true;   ///< Otherwise only the view itself writes it, to remember what the student did.
  bool typed = false;  ///< Holds what the student typed, which is work, and is kept as a model is.

  bool namesNodes() const { return type == Type::Subject || type == Type::Nodes || type == Type::Groups; }
};

/// Every view has this key without declaring it. See notation.h.
inline constexpr Key kNotationKey{"notation", Key::Type::Choice, "standard|bishop|subscript|cs188"};

/// The keys that a view declares, and after them `kNotationKey`.
class Keys {
 public:
  struct Iterator {
    using value_type = Key;
    using difference_type = std::ptrdiff_t;

    std::span<const Key> own;
    std::size_t index = 0;

    const Key& operator*() const { return index < own.size() ? own[index] : kNotationKey; }
    Iterator& operator++() {
      ++index;
      return *this;
    }
    Iterator operator++(int) { return {own, index++}; }
    bool operator==(const Iterator& other) const { return index == other.index; }
  };

  constexpr Keys() = default;
  template <std::size_t Count>
  constexpr Keys(const Key (&own)[Count]) : own_(own) {}

  Iterator begin() const { return {own_, 0}; }
  Iterator end() const { return {own_, own_.size() + 1}; }

 private:
  std::span<const Key> own_;
};

/// What a view needs of a model. It is not opened on one that falls short: the student is told why instead.
struct Needs {
  bool randomVariable = false;  ///< At least one node that is no fixed parameter.
  int fewestNodes = 0;          ///< That a question about independence may name.
  bool arrows = false;
  bool plainNodes = false;   ///< No plate, and no node that is fixed, latent or selected.
  int mostNodes = 0;         ///< 0 for no limit. See `tooLarge`.
  std::string_view example;  ///< Offered in place of a model without a random variable.
};

/// The keys, separated by spaces, that choose a view where none is named.
struct Implied {
  int rank = 0;  ///< Where a question has the keys of several views, the lowest wins.
  std::string_view by;
  std::string_view inCommandBy;  ///< In the command, but not in an element.
};

struct View {
  std::string_view id;  ///< Its name in the catalogue is "view." and this.
  Chapter chapter = Chapter::None;
  /// The menus go by this, the lowest first. Views that leave it as it is follow, chapter by chapter.
  int place = 1000;
  Keys keys;
  Needs needs;
  OpenedView (*open)(const ViewContext&) = nullptr;

  Implied implied;

  bool ownModel = false;    ///< Shows models of its own, so one that is opened here would not be seen.
  bool setsTasks = false;   ///< A click is an answer, and the text comes before the numbers.
  bool wideGraph = false;   ///< The graph needs most of the width.
  bool editsModel = false;  ///< The graph is a sheet to draw on.
  bool readsTable = false;  ///< Shows something of the document's table of data.
};

/// The declaration of this key, or null.
const Key* findKey(const View& view, std::string_view name);

/// Opens the view in the question's notation, or else a scene that says what it needs of the model.
OpenedView openView(const View& view, const ViewContext& context);
/// The same for the one of `views` that has this id, or an error that lists them. The list must be static.
OpenedView openView(std::span<const View* const> views, std::string_view id, ViewContext context);

}  // namespace bayesball
