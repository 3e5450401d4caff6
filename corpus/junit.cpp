#include "corpus/junit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "testcase/encoding.hpp"

namespace clhunt::corpus {
namespace {

// XML cannot hold most control characters, U+FFFE or U+FFFF, even as references.
std::string xml_text(std::string bytes) {
  constexpr char kNotUtf8 = '\xff';
  std::ranges::replace_if(
      bytes,
      [](uint8_t byte) { return byte < ' ' && byte != '\n' && byte != '\t' && byte != '\r'; },
      kNotUtf8);
  for (const char* barred : {"\ufffe", "\uffff"}) boost::replace_all(bytes, barred, "\ufffd");
  return testcase::valid_utf8(bytes);
}

// Empty for a test that passed.
std::string_view junit_element(const CheckedCase& checked) {
  if (checked.comparison && checked.comparison->is_worse()) return "failure";
  if (is_broken(checked)) return "error";
  return ran_to_end(checked.comparison->now.outcome) ? "" : "skipped";
}

void add_junit_case(pugi::xml_node suite, const CheckedCase& checked) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("classname") = suite.attribute("name").value();
  test.append_attribute("name") = xml_text(checked.name).c_str();
  test.append_attribute("time") = fmt::format("{:.3f}", checked.seconds).c_str();
  const std::string element(junit_element(checked));
  if (element.empty()) return;
  pugi::xml_node reason = test.append_child(element.c_str());
  reason.append_attribute("message") =
      xml_text(checked.comparison ? checked.comparison->describe() : checked.detail).c_str();
  reason.text() = xml_text(checked.detail).c_str();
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
  pugi::xml_document document;
  pugi::xml_node node = document.append_child("testsuites").append_child("testsuite");
  node.append_attribute("name") = xml_text(std::string(suite)).c_str();
  node.append_attribute("tests") = cases.size();
  node.append_attribute("failures") = count("failure");
  node.append_attribute("errors") = count("error");
  node.append_attribute("skipped") = count("skipped");
  for (const CheckedCase& checked : cases) add_junit_case(node, checked);
  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

}  // namespace clhunt::corpus
