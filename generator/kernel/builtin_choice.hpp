// Picks calls from the oracle's table of built-ins. Each kernel draws on its own subset of it.
#pragma once

#include <functional>
#include <optional>

#include "generator/kernel/builder.hpp"
#include "oracle/builtins/pure/builtin.hpp"

namespace clhunt::generator {

struct BuiltinChoice {
  const oracle::Builtin* builtin = nullptr;
  oracle::Overload overload;
};

// Whether the kernel's language version and device have the overload.
bool can_call(const Builder& b, const oracle::Builtin& builtin, const oracle::Overload& overload);

// An overload that passes both tests, has no pointer parameter, and uses only the plan's types.
std::optional<BuiltinChoice> some_builtin(Builder& b,
                                          const std::function<bool(const oracle::Builtin&)>& wanted,
                                          const std::function<bool(const oracle::Overload&)>& fits);

}  // namespace clhunt::generator
