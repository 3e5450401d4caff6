#pragma once

#include "reducer/source/parsed_case.hpp"

namespace clhunt::reducer {

// How many private variables seem to be read before they have a value. The oracle allows that so
// long as the value reaches no output, but whoever reads a bug report will not.
size_t count_unset_reads(const ParsedCase& parsed);

}  // namespace clhunt::reducer
