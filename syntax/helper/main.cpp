// clhunt-frontend: answers Frontend's requests until the channel closes.
#include <sys/resource.h>
#include <sys/time.h>

#include <algorithm>
#include <cstdio>
#include <exception>

#include "process/channel.hpp"
#include "process/wire.hpp"
#include "syntax/helper/compiler.hpp"

namespace clhunt::syntax::helper {
namespace {

constexpr rlim_t kMemoryLimit = rlim_t{1} << 30;
constexpr rlim_t kStackLimit = rlim_t{96} << 20;  // Clang recurses at each bracket

void limit_resources() {
  const rlimit no_core = {0, 0};
  const rlimit memory = {kMemoryLimit, kMemoryLimit};
  setrlimit(RLIMIT_CORE, &no_core);
  setrlimit(RLIMIT_DATA, &memory);
  rlimit stack = {};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::min(kStackLimit, stack.rlim_max);
  setrlimit(RLIMIT_STACK, &stack);
}

// Zero seconds stops the timer.
void die_after_cpu_seconds(uint32_t seconds) {
  itimerval timer = {};
  timer.it_value.tv_sec = seconds;
  setitimer(ITIMER_PROF, &timer, nullptr);
}

int serve_requests() {
  limit_resources();
  while (const auto message = process::receive_from_parent()) {
    const auto request = process::decode<Request>(*message);
    if (!request) return 2;
    die_after_cpu_seconds(request->cpu_seconds);
    const std::string reply = process::encode(serve(*request));
    die_after_cpu_seconds(0);
    if (!process::send_to_parent(reply)) break;
  }
  return 0;
}

}  // namespace
}  // namespace clhunt::syntax::helper

int main() {
  try {
    return clhunt::syntax::helper::serve_requests();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "clhunt-frontend: %s\n", error.what());
    return 2;
  }
}
