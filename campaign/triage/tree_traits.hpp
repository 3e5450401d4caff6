#pragma once

#include "campaign/model/records.hpp"
#include "syntax/tree.hpp"

namespace clhunt::campaign {

// The built-ins, operators, types and shapes of control flow in a kernel's source.
Traits traits_in(const syntax::Tree& tree, std::string_view source);

}  // namespace clhunt::campaign
