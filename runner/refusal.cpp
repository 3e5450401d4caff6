#include "runner/refusal.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/device_limits.hpp"
#include "runner/host_api.hpp"
#include "runner/option_rules.hpp"
#include "testcase/input_error.hpp"
#include "testcase/options.hpp"
#include "testcase/prototype.hpp"
#include "testcase/spirv.hpp"

namespace clhunt::runner {
namespace {

using Reason = std::optional<std::string>;

bool has_ragged_groups(const Launch& launch) {
  for (size_t axis = 0; axis < launch.local.size(); ++axis) {
    if (launch.global[axis] % launch.local[axis] != 0) return true;
  }
  return false;
}

bool asks_for(const KernelRun& test, std::string_view option) {
  return std::ranges::count(testcase::split_options(test.options), option,
                            &testcase::Option::flag) > 0;
}

Reason fault_of_case(const KernelRun& test) {
  const Launch& launch = test.launch;
  if (test.kernel.empty()) return "no kernel is named: give --kernel";
  if (launch.global.empty()) return "no launch size is given: give --global";
  for (const std::vector<size_t>* sizes : {&launch.local, &launch.offset}) {
    if (!sizes->empty() && sizes->size() != launch.global.size())
      return "the launch's sizes differ in their number of dimensions";
  }
  if (std::ranges::count(launch.local, 0U) != 0) return "a local size is zero";
  const bool may_be_ragged = is_beyond_opencl_c_1(language_of(test.options)) &&
                             !asks_for(test, "-cl-uniform-work-group-size");
  if (has_ragged_groups(launch) && !may_be_ragged)
    return "the local size does not divide the global size";
  try {
    testcase::bind_arguments(test);
    if (!test.module.empty()) testcase::check_fits_module(test);
  } catch (const InputError& error) {
    return error.what();
  }
  return std::nullopt;
}

Reason missing_feature(const KernelRun& test, const Capabilities& device) {
  std::vector<std::string_view> needed(test.requirements.begin(), test.requirements.end());
  if (const auto language = feature_of_language(language_of(test.options)))
    needed.push_back(*language);
  if (asks_for(test, "-cl-fp32-correctly-rounded-divide-sqrt"))
    needed.push_back(feature::kRoundedDivideSqrt);
  if (test.route == BuildRoute::CompileThenLink) needed.push_back(feature::kLinker);
  if (has_ragged_groups(test.launch)) needed.push_back(feature::kNonUniformGroups);
  for (const Argument& argument : test.arguments) {
    if (std::holds_alternative<ImageArg>(argument.value)) needed.push_back(feature::kImages);
  }
  for (const std::string_view name : needed) {
    if (!device.has(name)) return fmt::format("the device lacks {}", name);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Result> refusal(const Case& whole, const Target& target) {
  if (const api::HostProgram* program = whole.host()) return api_refusal(*program, target);
  if (target.is_compiler()) return std::nullopt;

  const KernelRun& test = whole.run();
  if (target.only_builds()) {
    const Reason missing = missing_feature(
        {.options = test.options, .route = test.route, .requirements = test.requirements},
        target.device.capabilities);
    return missing ? std::optional(refused(Outcome::Unsupported, *missing)) : std::nullopt;
  }
  if (const Reason reason = fault_of_case(test)) return refused(Outcome::Invalid, *reason);
  if (const Reason reason = missing_feature(test, target.device.capabilities))
    return refused(Outcome::Unsupported, *reason);
  if (const Reason reason = first_excess(demands_of(test, target.device.capabilities)))
    return refused(Outcome::Unsupported, *reason);
  return std::nullopt;
}

}  // namespace clhunt::runner
