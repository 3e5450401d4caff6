#include "runner/option_rules.hpp"

#include <algorithm>
#include <array>

#include "testcase/options.hpp"

namespace clhunt::runner {
namespace {

constexpr std::string_view kLanguageFlag = "-cl-std=";

struct OptionRule {
  std::string_view flag;
  int since = 0;             // the version of OpenCL that brought it; 0 for the first
  std::string_view feature;  // that the device needs too
};

constexpr int kWithdrawn = 1000;

// The compiler options of the OpenCL API specification, apart from -cl-std.
constexpr std::array<OptionRule, 18> kOptionRules = {{
    {"-D"},
    {"-I"},
    {"-w"},
    {"-Werror"},
    {"-cl-single-precision-constant"},
    {"-cl-denorms-are-zero"},
    {"-cl-opt-disable"},
    {"-cl-mad-enable"},
    {"-cl-no-signed-zeros"},
    {"-cl-unsafe-math-optimizations"},
    {"-cl-finite-math-only"},
    {"-cl-fast-relaxed-math"},
    {"-cl-strict-aliasing", kWithdrawn},
    {"-cl-kernel-arg-info", 120},
    {"-cl-fp32-correctly-rounded-divide-sqrt", 120, feature::kRoundedDivideSqrt},
    {"-cl-uniform-work-group-size", 200},
    {"-g", 200},
    {"-cl-no-subgroup-ifp", 210, "cl_khr_subgroups"},
}};

bool offers_language(const Capabilities& device, std::string_view language) {
  if (language == "CL1.1") return device.opencl_version >= 110;
  if (language == "CLC++") return device.has(feature::kCppForOpenCl);
  const std::optional<std::string_view> needed = feature_of_language(language);
  return needed && device.has(*needed);
}

}  // namespace

RefusableOptions refusable_options(std::string_view options, const Capabilities& device) {
  RefusableOptions refusable;
  for (const testcase::Option& option : testcase::split_options(options)) {
    const auto* const rule = std::ranges::find(kOptionRules, option.flag, &OptionRule::flag);
    bool is_owed = false;
    if (option.flag.starts_with(kLanguageFlag)) {
      is_owed = offers_language(device, option.flag.substr(kLanguageFlag.size()));
    } else if (rule == kOptionRules.end()) {
      testcase::append_option(refusable.foreign, option.written);
      continue;
    } else {
      // The specification does not say how a macro's value is quoted.
      is_owed = device.opencl_version >= rule->since &&
                (rule->feature.empty() || device.has(rule->feature)) &&
                option.written.find_first_of("\"'\\") == std::string::npos;
    }
    if (!is_owed) testcase::append_option(refusable.optional, option.written);
  }
  return refusable;
}

std::string language_of(std::string_view options) {
  std::string language;
  for (const testcase::Option& option : testcase::split_options(options)) {
    if (option.flag.starts_with(kLanguageFlag)) language = option.flag.substr(kLanguageFlag.size());
  }
  return language;
}

std::optional<std::string_view> feature_of_language(std::string_view language) {
  if (language == "CL1.2") return feature::kOpenClC12;
  if (language == "CL2.0") return feature::kOpenClC20;
  if (language == "CL3.0") return feature::kOpenClC30;
  if (language == "CL3.1") return feature::kOpenClC31;
  return std::nullopt;
}

}  // namespace clhunt::runner
