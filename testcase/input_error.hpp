#pragma once

#include <stdexcept>

namespace clhunt {

// Bad usage or input. The message names the cause and is shown as it is; the exit status is 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace clhunt
