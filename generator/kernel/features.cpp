#include "generator/kernel/features.hpp"

#include <sstream>

#include "generator/kernel/makers.hpp"
#include "generator/kernel/profiles.hpp"

namespace clhunt::generator {
namespace {

// Adds each name that the pattern stands for, as a shell expands braces.
void add_spellings(const std::string& pattern, std::vector<std::string>& names) {
  const size_t open = pattern.find('{');
  if (open == std::string::npos) return names.push_back(pattern);
  const size_t close = pattern.find('}');
  for (size_t at = open; at < close;) {
    const size_t end = pattern.find_first_of(",}", ++at);
    add_spellings(std::string(pattern).replace(open, close + 1 - open, pattern, at, end - at),
                  names);
    at = end;
  }
}

}  // namespace

std::span<const FeatureRow> feature_table() {
  using enum Language;
  using enum Profile;
  constexpr std::nullptr_t none = nullptr;
  static const std::vector<FeatureRow> table = {
#define FEATURE(id, text, percent, share, make_statement, make_expression, ...) \
  {.feature = Feature::id,                                                      \
   .name = (text),                                                              \
   .popularity = (percent),                                                     \
   .weight = (share),                                                           \
   .statement = (make_statement),                                               \
   .expression = (make_expression),                                             \
   .description = __VA_ARGS__},
#include "generator/kernel/features.def"
#undef FEATURE
  };
  return table;
}

const FeatureRow& row_of(Feature feature) { return feature_table()[static_cast<size_t>(feature)]; }

std::vector<std::string> directly_called_builtins() {
  std::vector<std::string> names;
  for (const FeatureRow& row : feature_table()) {
    std::istringstream patterns{std::string(row.calls)};
    for (std::string pattern; patterns >> pattern;) add_spellings(pattern, names);
  }
  return names;
}

}  // namespace clhunt::generator
