#include "runner/link/serve.hpp"

#include <unistd.h>

#include <filesystem>

#include "testcase/input_error.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/interrupt.hpp"

namespace clhunt::tools {

void declare_serve(Command& root) {
  Command command = root.subcommand("serve", "Be the far side of --via, which starts this itself",
                                    "clhunt fuzz --via 'ssh board' --device 0 --out hunt");
  command.action([] {
    if (::isatty(STDOUT_FILENO) != 0) {
      throw InputError(
          "`serve` talks to --via, and not to a terminal; leave out the -t of ssh or docker");
    }
    if (!std::filesystem::exists("/proc/self/exe"))
      throw InputError("the far side has no /proc, which the sandbox needs; mount it, and /dev");
    runner::link::serve(interrupt_flag());
    return Exit::Done;
  });
}

}  // namespace clhunt::tools
