#include "testcase/fingerprint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "testcase/case_text.hpp"
#include "testcase/directives.hpp"
#include "testcase/options.hpp"
#include "testcase/stable_hash.hpp"
#include "testcase/tokens.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

// The tokens, one to a line, without the #line directives that name included files.
std::string canonical_source(std::string_view source) {
  const std::vector<Directive> directives = find_directives(source).list;
  auto directive = directives.begin();
  std::string text;
  for (const Token& token : tokenize(source)) {
    while (directive != directives.end() && directive->end <= token.offset) ++directive;
    const bool inside = token.in_directive && directive != directives.end();
    if (inside && directive->name == "line") continue;
    text.append(token.text) += '\n';
    if (inside && token.offset + token.text.size() == directive->end) text += '\n';
  }
  return text;
}

}  // namespace

std::string fingerprint(const Case& test) {
  std::string text = canonical_source(test.source);
  for (const Option& option : split_options(test.options))
    text += option.flag + option.value + '\n';
  Case run = with_short_lists({.kernel = test.kernel,
                               .route = test.route,
                               .launch = test.launch,
                               .arguments = test.arguments});
  for (const Case& earlier : test.earlier) text += fingerprint(earlier);
  std::ranges::sort(run.arguments, {}, &Argument::name);
  return fmt::format("{:016x}", stable_hash(text + format_case(run)));
}

std::string file_stem_from(std::string_view text) {
  constexpr size_t kLongest = 56;
  std::string stem;
  for (const char c : lower_case(text)) {
    if (stem.size() == kLongest) break;
    if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_') {
      stem += c;
    } else if (!stem.empty() && !stem.ends_with('-')) {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "case" : stem;
}

}  // namespace clhunt::testcase
