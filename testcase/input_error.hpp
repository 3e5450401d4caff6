#pragma once

#include <stdexcept>
#include <string>

namespace clhunt {

// Bad usage or input. The message names the cause and is shown as it is; the exit status is 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Runs `step`, and puts `place` in front of its complaint.
template <typename Step>
auto with_place(std::string_view place, const Step& step) {
  try {
    return step();
  } catch (const InputError& error) {
    throw InputError(std::string(place) + ": " + error.what());
  }
}

}  // namespace clhunt
