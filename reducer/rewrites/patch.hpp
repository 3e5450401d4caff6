#pragma once

#include <string>
#include <string_view>

namespace clhunt::reducer {

struct Patch {
  std::string text;  // a unified diff; empty if nothing differs
  size_t lines = 0;  // removed and added
};

Patch make_patch(std::string_view file_name, std::string_view before, std::string_view after);

}  // namespace clhunt::reducer
