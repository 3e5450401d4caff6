#pragma once

#include <string>
#include <string_view>

namespace clhunt::campaign {

// OpenCL C as escaped HTML, with spans of the classes keyword, type, literal and comment.
std::string highlighted(std::string_view source);

}  // namespace clhunt::campaign
