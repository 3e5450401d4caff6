#pragma once

#include "reducer/reducer.hpp"
#include "runner/result.hpp"

namespace clhunt::diagnosis {

// Where the reducer begins to look in a large launch.
inline std::optional<reducer::OutputLane> first_wrong_place(const runner::Result& failure) {
  if (failure.mismatches.empty() || failure.mismatches.front().argument.empty()) return {};
  return reducer::OutputLane{failure.mismatches.front().argument, failure.mismatches.front().lane};
}

}  // namespace clhunt::diagnosis
