#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "oracle/values/value.hpp"

namespace clhunt::oracle {

// A number after the default promotions, or a string literal. Pass a pointer as an Unknown lane.
using PrintfArgument = std::variant<Value, std::string>;

struct PrintfTarget {
  int language_version = 120;
  size_t address_bytes = 8;
};

// What printf writes, or nothing where devices may differ (%p, %a, NaNs, inexact lanes). Throws
// UndefinedOperation for a bad specifier, or an argument that is missing, indeterminate or of the
// wrong type.
std::optional<std::string> format_printf(std::string_view format,
                                         std::span<const PrintfArgument> arguments,
                                         const PrintfTarget& target = {});

}  // namespace clhunt::oracle
