#include "tools/clhunt/shared/interrupt.hpp"

#include <csignal>
#include <initializer_list>

namespace clhunt::tools {
namespace {

std::atomic<bool> interrupted = false;  // a signal handler can reach nothing but a global

}  // namespace

const std::atomic<bool>& interrupt_flag() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { interrupted = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) ::sigaction(signal, &action, nullptr);
  return interrupted;
}

}  // namespace clhunt::tools
