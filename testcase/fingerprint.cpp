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
  const KernelRun run = test.is_kernel() ? test.run() : KernelRun{};
  std::string text = canonical_source(test.source());
  for (const Option& option : split_options(run.options)) text += option.flag + option.value + '\n';
  for (const Case& earlier : test.earlier) text += fingerprint(earlier);
  KernelRun header = {.kernel = run.kernel,
                      .route = run.route,
                      .launch = run.launch,
                      .arguments = run.arguments,
                      .module = run.module};
  std::ranges::sort(header.arguments, {}, &Argument::name);
  return fmt::format("{:016x}", stable_hash(text + format_digest(std::move(header))));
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
