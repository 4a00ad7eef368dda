#pragma once

#include "core/views/kit/view.h"

// The keys that several views share. What each means is in the catalogue, as "key." and its name.
namespace bayesball {

inline constexpr Key kFromKey{.name = "from", .type = Key::Type::Subject, .otherNames = "x"};
inline constexpr Key kToKey{.name = "to", .type = Key::Type::Subject, .otherNames = "y"};
inline constexpr Key kGivenKey{"given", Key::Type::Nodes};
/// Which of those three sets a click changes.
inline constexpr Key kSetModeKey{"mode", Key::Type::Choice, "from|to|observe"};

inline constexpr Key kTargetsKey{"targets", Key::Type::Subject};
inline constexpr Key kEvidenceKey{"evidence", Key::Type::Findings};
/// Uncertain evidence.
inline constexpr Key kLikelihoodsKey{"likelihoods", Key::Type::Weights};
inline constexpr Key kOrderKey{"order", Key::Type::Groups};
/// Whether the panel that changes the order is open.
inline constexpr Key kReorderKey{"reorder", Key::Type::Choice, "on|off"};

/// The variables that are set by intervention.
inline constexpr Key kDoKey{"do", Key::Type::Findings};
inline constexpr Key kExposureKey{.name = "exposure", .type = Key::Type::Subject, .otherNames = "x"};
inline constexpr Key kOutcomeKey{.name = "outcome", .type = Key::Type::Subject, .otherNames = "y"};

/// Which random numbers are drawn.
inline constexpr Key kSeedKey{"seed", Key::Type::Number};

inline constexpr Key kNodeKey{"node", Key::Type::Subject};
/// The same, for a view that asks about nothing else.
inline constexpr Key kOnlyNodeKey{.name = "node", .type = Key::Type::Subject, .otherNames = "targets x from"};

}  // namespace bayesball
