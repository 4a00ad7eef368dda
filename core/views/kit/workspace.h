#pragma once

#include <map>
#include <memory>
#include <utility>

#include "core/inference/engine/posterior.h"

namespace bayesball {

/// The slices of work that a view does before its first scene, which finish a small model.
inline constexpr int kSlicesAtOnce = 8;

/// What views keep from one question to the next. Dropping it changes no answer.
class Workspace {
 public:
  explicit Workspace(Budget budget = {}) : engine(budget) {}

  /// The one `T` that is kept here, or null.
  template <class T>
  std::shared_ptr<T> kept() const {
    const auto found = kept_.find(&tag_<T>);
    return found == kept_.end() ? nullptr
                                : std::static_pointer_cast<T>(std::const_pointer_cast<void>(found->second));
  }
  template <class T>
  void keep(std::shared_ptr<T> value) {
    kept_[&tag_<T>] = std::move(value);
  }

  Engine engine;

 private:
  /// Its address stands for `T`, since the module is built without run-time types.
  template <class T>
  static inline char tag_ = 0;

  std::map<const char*, std::shared_ptr<const void>> kept_;
};

}  // namespace bayesball
