#include <algorithm>
#include <cstdio>
#include <exception>
#include <span>
#include <string_view>
#include <system_error>

#include "process/scratch_folder.hpp"
#include "runner/limits.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/output.hpp"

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

// The reader has seen enough, as `head` does, and wants no message.
bool is_closed_pipe(const std::exception& error) {
  const auto* failure = dynamic_cast<const std::system_error*>(&error);
  return failure != nullptr && failure->code() == std::errc::broken_pipe;
}

}  // namespace

int main(int count, char** arguments) try {
  clhunt::tools::prepare_output();
  clhunt::process::remove_abandoned_scratch_folders();
  const Exit status =
      clhunt::tools::run_command_line(count, arguments, [](clhunt::tools::Command& root) {
        for (const auto declare : clhunt::tools::kCommands) declare(root);
      });
  clhunt::tools::finish_output();
  return static_cast<int>(status);
} catch (const clhunt::runner::Interrupted&) {
  return static_cast<int>(Exit::Interrupted);
} catch (const std::exception& error) {
  if (!is_closed_pipe(error))
    std::fprintf(stderr, "clhunt: %s\n", clhunt::tools::visible(error.what()).c_str());
  return static_cast<int>(status_for_bad_input({arguments, static_cast<size_t>(count)}));
}
