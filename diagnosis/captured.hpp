// What capture/ needs from the folders beside it: Clang's view of a source, and the target that
// stands for the program's device.
#pragma once

#include "capture/source_reader.hpp"
#include "syntax/frontend.hpp"

namespace clhunt::diagnosis {

capture::SourceReader source_reader(syntax::Frontend& frontend);

// The command-line words that choose the device, with the variables that its driver reads.
std::vector<std::string> selector_for(const capture::protocol::Device& device);

}  // namespace clhunt::diagnosis
