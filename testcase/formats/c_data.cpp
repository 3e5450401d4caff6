#include "testcase/formats/c_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "testcase/case_text.hpp"
#include "testcase/formats/wrapping.hpp"

namespace clhunt::testcase {
namespace {

std::string c_number(Scalar scalar, uint64_t bits) {
  if (scalar == Scalar::Long && bits == sign_bit(scalar)) return "INT64_MIN";
  std::string text = format_lane(scalar, bits);
  if (is_integer(scalar)) return text;
  if (std::isinf(decode_float(scalar, bits)))
    return text.starts_with('-') ? "-INFINITY" : "INFINITY";
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return scalar == Scalar::Float ? text + 'f' : text;
}

// C has no literal for a half or for a given NaN, so such a list is written as bit patterns.
std::string c_list(const std::string& variable, Scalar scalar, const std::vector<uint64_t>& lanes) {
  const bool as_bits =
      scalar == Scalar::Half ||
      std::ranges::any_of(lanes, [scalar](uint64_t bits) { return is_nan(scalar, bits); });
  std::vector<std::string> words;
  words.reserve(lanes.size());
  for (const uint64_t bits : lanes)
    words.push_back((as_bits ? fmt::format("{:#x}", bits) : c_number(scalar, bits)) + ',');
  words.back().pop_back();
  const std::string type =
      is_floating(scalar) && !as_bits
          ? std::string(name_of(scalar))
          : fmt::format("{}int{}_t", is_signed_integer(scalar) ? "" : "u", bit_width(scalar));
  return wrap_words(fmt::format("static const {} {}[] = {{", type, variable), words, "\n   ") +
         " };\n";
}

}  // namespace

std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '\n') {
      literal += "\\n";
    } else if (c == '\t') {
      literal += "\\t";
    } else if (c < ' ' || c > '~') {
      literal += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    } else {
      const bool starts_trigraph = c == '?' && literal.ends_with('?');
      if (c == '"' || c == '\\' || starts_trigraph) literal += '\\';
      literal += c;
    }
  }
  return literal + '"';
}

std::string c_string_lines(std::string_view text) {
  std::string literals;
  do {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size()) + 1);
    literals += "\n    " + c_string(line);
    text.remove_prefix(line.size());
  } while (!text.empty());
  return literals;
}

std::string c_array(const std::string& variable, std::string_view name, const Elements& data) {
  const Scalar scalar = data.type.scalar;
  return c_list(variable + "_values", scalar, data.lanes.first()) +
         fmt::format("static const Array {0} = {{{1}, {2}, {3}, {4}, {5}, {0}_values, {6}}};\n",
                     variable, c_string(name),
                     is_floating(scalar)   ? "FLOATING"
                     : is_unsigned(scalar) ? "UNSIGNED"
                                           : "SIGNED",
                     byte_size(scalar), data.type.width, data.count, data.lanes.size());
}

std::string c_expected(const std::string& variable, Scalar scalar,
                       const std::vector<Allowed>& lanes) {
  std::vector<uint64_t> low;
  std::vector<uint64_t> high;
  std::string rules;
  for (const Allowed& allowed : lanes) {
    low.push_back(allowed.low);
    high.push_back(allowed.high);
    rules += std::string_view("=on?").at(static_cast<size_t>(allowed.kind));
  }
  const std::string low_name = variable + (low == high ? "_results" : "_low");
  const std::string high_name = low == high ? low_name : variable + "_high";
  std::string text = c_list(low_name, scalar, low);
  if (low != high) text += c_list(high_name, scalar, high);
  const bool has_rules = rules.find_first_not_of('=') != std::string::npos;
  return text + fmt::format("static const Expected {}_expected = {{{}, {}, {}, {}}};\n", variable,
                            low_name, high_name, has_rules ? c_string(rules) : "NULL",
                            lanes.size());
}

}  // namespace clhunt::testcase
