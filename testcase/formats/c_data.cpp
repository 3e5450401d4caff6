#include "testcase/formats/c_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "testcase/case_text.hpp"
#include "testcase/data_store.hpp"
#include "testcase/formats/wrapping.hpp"
#include "testcase/stated_lanes.hpp"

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

std::string c_values(const std::string& variable, Scalar scalar, const LaneList& lanes,
                     CDataFiles& files) {
  if (lanes.size() <= files.most_listed) return c_list(variable, scalar, lanes.first());
  const Elements& file = files.files.emplace_back(Elements{{scalar}, lanes.size(), lanes});
  files.loads +=
      fmt::format("  load({0}, sizeof {0}, {1});\n", variable, c_string(data_file_name(file)));
  return fmt::format("static unsigned char {}[{}];\n", variable, file.byte_size());
}

// An expectation as the lists of the program's Expected.
struct CExpected {
  LaneList low;
  LaneList high;
  LaneList rules;
  LaneList places;

  void add(const Allowed& allowed) {
    low.push_back(allowed.low);
    high.push_back(allowed.high);
    rules.push_back(
        static_cast<uint8_t>(std::string_view("=on?").at(static_cast<size_t>(allowed.kind))));
  }
};

CExpected c_lists_of(const Elements& layout, const Expectation& expectation) {
  CExpected lists;
  const std::optional<Elements>& contents = expectation.contents;
  // Where the rest is open or stays as it was, the windows say what matters.
  if (!expectation.windows.empty() && (!contents || contents == layout)) {
    for_each_stated_lane({.windows = expectation.windows}, layout.lane_count(),
                         [&](size_t lane, const Allowed& allowed) {
                           lists.places.push_back(lane);
                           lists.add(allowed);
                         });
    if (lists.places.empty()) lists.add({});
    return lists;
  }
  const size_t count = !expectation.windows.empty() ? layout.lane_count()
                       : contents                   ? contents->lanes.size()
                                                    : expectation.lanes.size();
  for (size_t lane = 0; lane < count; ++lane) lists.add(expectation.lane(lane));
  return lists;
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

std::string c_array(const std::string& variable, std::string_view name, const Elements& data,
                    CDataFiles& files) {
  const Scalar scalar = data.type.scalar;
  return c_values(variable + "_values", scalar, data.lanes, files) +
         fmt::format("static const Array {0} = {{{1}, {2}, {3}, {4}, {5}, {0}_values, {6}}};\n",
                     variable, c_string(name),
                     is_floating(scalar)   ? "FLOATING"
                     : is_unsigned(scalar) ? "UNSIGNED"
                                           : "SIGNED",
                     byte_size(scalar), data.type.width, data.count, data.lanes.size());
}

std::string c_expected(const std::string& variable, const Elements& layout,
                       const Expectation& expectation, CDataFiles& files) {
  const Scalar scalar = layout.type.scalar;
  const CExpected lists = c_lists_of(layout, expectation);
  const bool is_exact = lists.low == lists.high;
  const std::string low = variable + (is_exact ? "_results" : "_low");
  const std::string high = is_exact ? low : variable + "_high";
  std::string text = c_values(low, scalar, lists.low, files);
  if (!is_exact) text += c_values(high, scalar, lists.high, files);
  std::string rules = "NULL";
  if (std::ranges::any_of(lists.rules, [](uint64_t rule) { return rule != '='; })) {
    if (lists.rules.size() <= files.most_listed) {
      rules = c_string(std::string(lists.rules.bytes().begin(), lists.rules.bytes().end()));
    } else {
      text += c_values(variable + "_rules", Scalar::UChar, lists.rules, files);
      rules = fmt::format("(const char *){}_rules", variable);
    }
  }
  std::string places = "NULL";
  if (!lists.places.empty()) {
    places = variable + "_places";
    text += c_values(places, Scalar::UInt, lists.places, files);
  }
  return text + fmt::format("static const Expected {}_expected = {{{}, {}, {}, {}, {}}};\n",
                            variable, low, high, rules, lists.low.size(), places);
}

}  // namespace clhunt::testcase
