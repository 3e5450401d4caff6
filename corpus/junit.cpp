#include "corpus/junit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "testcase/encoding.hpp"
#include "testcase/words.hpp"

namespace clhunt::corpus {
namespace {

// XML cannot hold most control characters, even as references.
std::string xml_escaped(std::string_view bytes) {
  const std::string valid = testcase::valid_utf8(bytes);
  std::string_view text = valid;
  std::string escaped;
  while (!text.empty()) {
    const size_t length = testcase::utf8_length(text);
    const std::string_view character = text.substr(0, length);
    const bool control =
        length == 1 && text[0] < ' ' && text[0] != '\n' && text[0] != '\t' && text[0] != '\r';
    if (control || character == "\xef\xbf\xbe" || character == "\xef\xbf\xbf") {
      escaped += "\ufffd";
    } else if (character.find_first_of("<>&\"") == 0) {
      escaped += fmt::format("&#{};", static_cast<int>(text[0]));
    } else {
      escaped += character;
    }
    text.remove_prefix(character.size());
  }
  return escaped;
}

// Empty for a test that passed.
std::string_view junit_element(const CheckedCase& checked) {
  if (checked.comparison && checked.comparison->is_worse()) return "failure";
  if (is_broken(checked)) return "error";
  return ran_to_end(checked.comparison->now.outcome) ? "" : "skipped";
}

std::string junit_case(std::string_view suite, const CheckedCase& checked) {
  const std::string opening =
      fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")", xml_escaped(suite),
                  xml_escaped(checked.name), checked.seconds);
  const std::string_view element = junit_element(checked);
  if (element.empty()) return opening + "/>\n";
  const std::string message = checked.comparison ? checked.comparison->describe() : checked.detail;
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n    </testcase>\n", opening,
                     element, xml_escaped(message), xml_escaped(checked.detail));
}

}  // namespace

bool is_broken(const CheckedCase& checked) {
  return !checked.comparison || checked.comparison->now.outcome == Outcome::Invalid;
}

bool tested_nothing(std::span<const CheckedCase> cases) {
  return std::ranges::all_of(cases, [](const CheckedCase& checked) {
    return is_broken(checked) || checked.comparison->now.outcome == Outcome::Unsupported;
  });
}

std::string format_junit(std::string_view suite, std::span<const CheckedCase> checked_cases) {
  std::vector<CheckedCase> cases(checked_cases.begin(), checked_cases.end());
  const auto count = [&cases](std::string_view element) {
    return std::ranges::count(cases, element, junit_element);
  };
  if (tested_nothing(cases) && count("failure") + count("error") == 0)
    cases.push_back({.name = "the corpus", .detail = "no case could be run on this target"});
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
      xml_escaped(suite), cases.size(), count("failure"), count("error"), count("skipped"));
  for (const CheckedCase& checked : cases) xml += junit_case(suite, checked);
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace clhunt::corpus
