#pragma once

#include <string_view>

namespace clhunt::planted {

// The shape of the planted float8 crash, all in one function: a loop that subscripts an int4, and
// inside it a loop that calls dot and uses a float8. Unrolling either loop by hand or moving the
// inner one into a function breaks it; a pragma does not.
bool has_stencil_shape(std::string_view source);

}  // namespace clhunt::planted
