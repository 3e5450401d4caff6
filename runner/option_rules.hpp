// Which build options a device has to accept.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "testcase/capabilities.hpp"

namespace clhunt::runner {

// The options that a driver may refuse, as they were written.
struct RefusableOptions {
  std::string foreign;   // OpenCL does not have them
  std::string optional;  // OpenCL has them, but this device need not
};

RefusableOptions refusable_options(std::string_view options, const Capabilities& device);

// What the last -cl-std names, such as "CL2.0"; empty if there is none.
std::string language_of(std::string_view options);

// The feature that stands for a language, if the device can list that one.
std::optional<std::string_view> feature_of_language(std::string_view language);

// Whether it is newer than OpenCL C 1.2, or C++.
inline bool is_beyond_opencl_c_1(std::string_view language) {
  return !language.empty() && !language.starts_with("CL1") && !language.starts_with("cl1");
}

}  // namespace clhunt::runner
