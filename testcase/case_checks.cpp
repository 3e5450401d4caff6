#include "testcase/case_checks.hpp"

#include <fmt/core.h>

#include <limits>

#include "testcase/input_error.hpp"
#include "testcase/limits.hpp"
#include "testcase/tokens.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

void check_sizes(std::string_view name, const std::vector<size_t>& sizes) {
  uint64_t items = 1;
  for (const size_t size : sizes) {
    if (size == 0) throw InputError(fmt::format("a {} size cannot be zero", name));
    if (size > kMaxWorkItems / items) {
      throw InputError(
          fmt::format("the {} size is past the limit of {} work-items", name, kMaxWorkItems));
    }
    items *= size;
  }
}

void check_dimensions(std::string_view name, size_t dimensions, size_t global_dimensions) {
  if (dimensions != 0 && global_dimensions != 0 && dimensions != global_dimensions) {
    throw InputError(fmt::format("the global size has {} dimension(s), but the {} has {}",
                                 global_dimensions, name, dimensions));
  }
}

}  // namespace

void check_launch(const Launch& launch) {
  check_sizes("global", launch.global);
  check_sizes("local", launch.local);
  check_dimensions("local size", launch.local.size(), launch.global.size());
  check_dimensions("offset", launch.offset.size(), launch.global.size());
  for (const size_t offset : launch.offset) {
    if (offset > std::numeric_limits<size_t>::max() - kMaxWorkItems) {
      throw InputError("the offset is too large for a global id");
    }
  }
}

void check_argument_limits(const std::vector<Argument>& arguments) {
  if (arguments.size() > kMaxArguments) {
    throw InputError(fmt::format("more than the limit of {} arguments", kMaxArguments));
  }
  size_t bytes = 0;
  for (const Argument& argument : arguments) {
    if (const Elements* memory = memory_of(argument)) bytes += memory->byte_size();
    if (const auto* value = std::get_if<ValueArg>(&argument.value))
      bytes += value->data.byte_size();
  }
  if (bytes > kMaxArgumentBytes) {
    throw InputError(fmt::format("the arguments together are larger than the limit of {} MiB",
                                 kMaxArgumentBytes >> 20));
  }
}

void check_source(const KernelRun& test, std::string_view file_name) {
  const std::vector<Token> tokens = tokenize(test.source);
  if (tokens.empty()) throw InputError(fmt::format("{}: the file holds no code", file_name));
  size_t depth = 0;
  for (const Token& token : tokens) {
    if ((token.text == ")" || token.text == "]" || token.text == "}") && depth > 0) --depth;
    if ((token.text == "(" || token.text == "[" || token.text == "{") &&
        ++depth > kMaxBracketDepth) {
      throw InputError(fmt::format("{}:{}: brackets nest deeper than the limit of {}", file_name,
                                   test.source_line + line_at(test.source, token.offset) - 1,
                                   kMaxBracketDepth));
    }
  }
}

}  // namespace clhunt::testcase
