// The arg_in and arg_out lines of a piglit test.
#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "testcase/case.hpp"
#include "testcase/prototype.hpp"

namespace clhunt::testcase {

struct PiglitArgument {
  std::optional<Argument> input;
  std::optional<Argument> output;  // holds the expected values
  std::vector<Allowed> allowed;
  bool null = false;  // piglit's idiom for local memory, as well as a null pointer
};

using PiglitArguments = std::map<size_t, PiglitArgument>;

// Both throw InputError, without a position.
void read_piglit_argument(PiglitArguments& arguments, std::string_view text, bool is_output);
// `kernel` is null where macros hide the prototype.
void add_piglit_arguments(KernelRun& test, PiglitArguments arguments,
                          const KernelPrototype* kernel);

}  // namespace clhunt::testcase
