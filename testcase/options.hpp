// Build options, as one string holds them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clhunt::testcase {

struct Option {
  std::string flag;     // "-D", "-U" or "-I"; otherwise the whole option
  std::string value;    // of those three, without quotes
  std::string written;  // as it stood in the string
  bool operator==(const Option&) const = default;
};

inline constexpr std::string_view kOptimiserOff = "-cl-opt-disable";

inline void append_option(std::string& options, std::string_view option) {
  options.append(options.empty() || option.empty() ? "" : " ").append(option);
}

// Splits at blanks outside quotes. `-D X` is one option.
std::vector<Option> split_options(std::string_view options);

// A driver hands its options to a whole compiler, which can load plugins and write files. Throws
// InputError for any option but OpenCL's own and harmless ones of vendors.
void check_options(std::string_view options);

}  // namespace clhunt::testcase
