// The messages between Frontend and its helper program, clhunt-frontend.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "syntax/frontend.hpp"

namespace clhunt::syntax::helper {

enum class Task : uint8_t { Parse, Preprocess };

struct Request {
  Task task = Task::Parse;
  std::string source;
  std::vector<std::string> arguments;  // for clang -cc1
  uint32_t cpu_seconds = 0;            // after which the helper dies of SIGPROF
};

using Reply = std::variant<ParseError, Tree, std::string>;

}  // namespace clhunt::syntax::helper
