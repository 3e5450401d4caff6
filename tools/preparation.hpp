#pragma once

#include "campaign/examine/examine.hpp"
#include "corpus/load.hpp"

namespace clhunt::tools {

// campaign::prepare, which also shows what was inferred and puts the case's name into an error.
campaign::Prepared prepare_and_show(oracle::Frontend& frontend, const corpus::NamedCase& named,
                                    const Capabilities& device);

}  // namespace clhunt::tools
