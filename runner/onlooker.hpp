// A result keeps only the ends of a long log, and none of a driver's files. Limits::onlooker sees
// both, and how the step could be repeated.
#pragma once

#include <functional>
#include <string_view>

#include "process/child.hpp"

namespace clhunt::runner {

struct Step {
  const process::Command& program;  // in the sandbox; its folder is the scratch folder
  std::string_view printed;
};

struct Onlooker {
  std::function<void(const Step&)> see;  // after each step, however that ended
  // Optional: the message that starts the next step. An offline compiler gets none.
  std::function<void(std::string_view request)> hear;
};

}  // namespace clhunt::runner
