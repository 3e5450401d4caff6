// What the benchmarks share: clocks, targets by name, and campaigns that print nothing.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "campaign/campaign.hpp"
#include "testcase/case.hpp"

namespace clhunt::bench {

// Children count once they have ended, so all that `work` starts must end within it.
double cpu_seconds_of(const std::function<void()>& work);
double wall_seconds_of(const std::function<void()>& work);

// A compiler command if it holds {}, a library if it holds ".so", and else a device's name.
runner::Target target_named(const std::string& name);

// Defined kernels with their expected output, from consecutive seeds.
std::vector<Case> generated_cases(const Capabilities& device, uint64_t seed, size_t count);

campaign::Records run_quietly(
    const campaign::Plan& plan,
    const std::function<void(const campaign::Progress&)>& on_progress = [](const auto&) {});

// Runs `benchmark` with the words after the program's name, if there are at least `least`.
int run_main(std::span<char*> arguments, size_t least, const char* usage,
             const std::function<void(const std::vector<std::string>&)>& benchmark);

}  // namespace clhunt::bench
