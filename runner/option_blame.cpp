// Few drivers give CL_INVALID_BUILD_OPTIONS for an option that they refuse, so this asks them to
// build a trivial kernel with it.
#include "runner/option_blame.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "runner/classify.hpp"
#include "runner/driver_messages.hpp"
#include "runner/option_rules.hpp"

namespace clhunt::runner {
namespace {

constexpr size_t kLongestOptionsShown = 200;

bool names_a_variable(const std::string& message, const std::vector<std::string>& environment) {
  return std::ranges::any_of(environment, [&](const std::string& setting) {
    const std::string name = setting.substr(0, setting.find('='));
    // A single word could be any word of the message.
    return name.find('_') != std::string::npos && message.find(name) != std::string::npos;
  });
}

}  // namespace

Result build_and_blame(Backend& backend, const KernelRun& program, const Target& target,
                       const Limits& limits) {
  Result built = backend.build(program, limits);
  if (built.outcome != Outcome::BuildError) return built;
  if (names_a_variable(built.title, target.environment)) {
    excuse_driver(built, Outcome::Unsupported, "the driver's setting rules it out: " + built.title);
    return built;
  }

  const auto outcome_with = [&](const std::string& options) {
    const Result trivial = backend.build(
        {.source = "kernel void clhunt_trivial(global int* clhunt_out) { *clhunt_out = 1; }\n",
         .options = options,
         .route = program.route},
        limits);
    built.cpu_seconds += trivial.cpu_seconds;
    return trivial.outcome;
  };
  const auto refuses = [&](const std::string& options) {
    return !options.empty() && outcome_with(options) == Outcome::BuildError &&
           outcome_with("") == Outcome::Pass;
  };
  const auto excuse = [&](Outcome outcome, const std::string& options, std::string_view why) {
    excuse_driver(
        built, outcome,
        fmt::format("the driver refuses {}, {}: {}",
                    printable(options.substr(0, kLongestOptionsShown), kLongestOptionsShown), why,
                    built.title));
  };
  const RefusableOptions refusable = refusable_options(program.options, target.device.capabilities);
  if (refuses(refusable.foreign)) {
    excuse(Outcome::Invalid, refusable.foreign, "which OpenCL does not have");
  } else if (refuses(refusable.optional)) {
    excuse(Outcome::Unsupported, refusable.optional, "which this device need not accept");
  }
  return built;
}

}  // namespace clhunt::runner
