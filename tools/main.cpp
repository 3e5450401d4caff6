#include <algorithm>
#include <cstdio>
#include <exception>
#include <span>
#include <string_view>

#include "runner/limits.hpp"
#include "tools/commands/commands.hpp"

namespace {

using clhunt::tools::Exit;

// To `git bisect run`, the usual status 2 would mean "this commit is bad".
Exit status_for_bad_input(std::span<char*> arguments) {
  const auto bisects = [](std::string_view word, std::string_view next) {
    return word == "--exit-mode=bisect" || (word == "--exit-mode" && next == "bisect");
  };
  const bool bisecting = std::ranges::adjacent_find(arguments, bisects) != arguments.end() ||
                         bisects(arguments.back(), "");
  return bisecting ? Exit::BisectAbort : Exit::BadInput;
}

}  // namespace

int main(int count, char** arguments) try {
  return static_cast<int>(
      clhunt::tools::run_command_line(count, arguments, [](clhunt::tools::Command& root) {
        for (const auto declare : clhunt::tools::kCommands) declare(root);
      }));
} catch (const clhunt::runner::Interrupted&) {
  return static_cast<int>(Exit::Interrupted);
} catch (const std::exception& error) {
  std::fprintf(stderr, "clhunt: %s\n", error.what());
  return static_cast<int>(status_for_bad_input({arguments, static_cast<size_t>(count)}));
}
