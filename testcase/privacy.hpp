#pragma once

#include <cstdint>

namespace clhunt {

// Who may read a file that clhunt writes.
enum class Privacy : uint8_t {
  Usual,    // as the umask says
  Private,  // only its owner
};

}  // namespace clhunt
