#pragma once

#include <string>
#include <string_view>

namespace clhunt::reducer {

// The same tokens without comments, indented, one statement a line. Accepts any text.
std::string lay_out(std::string_view source);

}  // namespace clhunt::reducer
