#include "tools/benchmarks/support/measuring.hpp"

#include <sys/resource.h>

#include <cstdio>

#include "diagnosis/examine.hpp"

namespace clhunt::bench {
namespace {

double cpu_seconds_used(decltype(RUSAGE_SELF) who) {
  rusage usage{};
  ::getrusage(who, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

}  // namespace

double cpu_seconds_of(const std::function<void()>& work) {
  const auto used = [] {
    return cpu_seconds_used(RUSAGE_SELF) + cpu_seconds_used(RUSAGE_CHILDREN);
  };
  const double before = used();
  work();
  return used() - before;
}

double wall_seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return runner::Seconds(std::chrono::steady_clock::now() - start).count();
}

runner::Target target_named(const std::string& name) {
  const auto holds = [&](const char* part) { return name.find(part) != std::string::npos; };
  runner::TargetRequest request;
  (holds("{}")    ? request.compilers
   : holds(".so") ? request.libraries
                  : request.devices)
      .push_back(name);
  return runner::resolve_target(request);
}

std::vector<Case> generated_cases(const Capabilities& device, uint64_t seed, size_t count) {
  syntax::Frontend frontend;
  std::vector<Case> cases;
  for (; cases.size() < count; ++seed) {
    Case test = generator::generate_kernel({.seed = seed, .device = device}).test;
    const oracle::Judgement judgement = oracle::judge(frontend, test, device);
    diagnosis::adopt_expectations(test, judgement);
    if (judgement.verdict == oracle::Verdict::Defined) cases.push_back(std::move(test));
  }
  return cases;
}

campaign::Records run_quietly(const campaign::Plan& plan,
                              const std::function<void(const campaign::Progress&)>& on_progress) {
  return campaign::run_campaign(plan, {on_progress, [](const std::string&) {}});
}

int run_main(std::span<char*> arguments, size_t least, const char* usage,
             const std::function<void(const std::vector<std::string>&)>& benchmark) try {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  if (arguments.size() <= least) throw std::invalid_argument(std::string("needs ") + usage);
  benchmark({arguments.begin() + 1, arguments.end()});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: %s\n", arguments.front(), error.what());
  return 2;
}

}  // namespace clhunt::bench
