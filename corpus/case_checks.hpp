// What must hold for a case from any format. Both throw InputError, without a position.
#pragma once

#include "corpus/case.hpp"

namespace clhunt::corpus {

void check_launch(const Launch& launch);
void check_argument_limits(const std::vector<Argument>& arguments);

}  // namespace clhunt::corpus
