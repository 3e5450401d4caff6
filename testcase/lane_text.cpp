#include "testcase/lane_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "testcase/case_text.hpp"
#include "testcase/input_error.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

constexpr uint64_t fraction_mask(Scalar scalar) {
  const int bits = scalar == Scalar::Half ? 10 : scalar == Scalar::Float ? 23 : 52;
  return (uint64_t{1} << bits) - 1;
}
constexpr uint64_t infinity_bits(Scalar scalar) {
  return (sign_bit(scalar) - 1) & ~fraction_mask(scalar);
}
constexpr uint64_t quiet_bit(Scalar scalar) { return fraction_mask(scalar) / 2 + 1; }

struct SignedWord {
  bool negative = false;
  std::string magnitude;  // in lower case
};

SignedWord split_sign(std::string_view word) {
  for (const std::string_view minus : {"-", "\u2212"}) {
    if (word.starts_with(minus)) return {true, lower_case(word.substr(minus.size()))};
  }
  return {false, lower_case(word.substr(word.starts_with('+') ? 1 : 0))};
}

[[noreturn]] void refuse_number(std::string_view word, Scalar scalar, std::string_view cause) {
  throw InputError(fmt::format("bad {} value {}: {}", name_of(scalar), excerpt(word), cause));
}

uint64_t parse_integer_lane(Scalar scalar, std::string_view word) {
  const auto [negative, text] = split_sign(word);
  const bool hex = text.starts_with("0x");
  std::string_view digits = std::string_view(text).substr(hex ? 2 : 0);
  digits = digits.substr(0, digits.find_last_not_of("ul") + 1);
  uint64_t magnitude = 0;
  const char* end = digits.data() + digits.size();
  const auto parsed = std::from_chars(end - digits.size(), end, magnitude, hex ? 16 : 10);
  if (digits.empty() || parsed.ptr != end) refuse_number(word, scalar, "not an integer");
  if (!hex && digits[0] == '0' && magnitude > 7) {
    refuse_number(word, scalar, "a leading zero may mean octal; leave it out");
  }
  const uint64_t largest = hex || is_unsigned(scalar) ? bit_mask(scalar) : sign_bit(scalar) - 1;
  if (parsed.ec != std::errc() || magnitude > (negative ? sign_bit(scalar) : largest)) {
    refuse_number(word, scalar, "out of range");
  }
  return (negative ? 0 - magnitude : magnitude) & bit_mask(scalar);
}

uint64_t parse_finite_magnitude(Scalar scalar, const std::string& text, std::string_view word) {
  if (text.starts_with("0x") && text.find('p') == std::string::npos) {
    refuse_number(word, scalar, "a hexadecimal float needs an exponent, as in 0x1.8p3");
  }
  char* end = nullptr;
  const uint64_t bits = scalar == Scalar::Float
                            ? std::bit_cast<uint32_t>(std::strtof(text.c_str(), &end))
                            : encode_float(scalar, std::strtod(text.c_str(), &end));
  const std::string_view suffix = std::string_view(text).substr(end - text.c_str());
  if (text.find_first_of("0123456789.") != 0 || suffix.size() == text.size() ||
      (!suffix.empty() && suffix != "f" && suffix != "h")) {
    refuse_number(word, scalar, "not a number");
  }
  if (bits == infinity_bits(scalar)) refuse_number(word, scalar, "out of range");
  return bits;
}

uint64_t parse_float_lane(Scalar scalar, std::string_view word) {
  const auto [negative, text] = split_sign(word);
  const uint64_t sign = negative ? sign_bit(scalar) : 0;
  if (text == "inf" || text == "infinity") return sign | infinity_bits(scalar);
  if (text == "nan") return sign | infinity_bits(scalar) | quiet_bit(scalar);
  if (text.starts_with("nan(") && text.ends_with(')')) {
    const uint64_t fraction = parse_integer_lane(Scalar::ULong, text.substr(4, text.size() - 5));
    if (fraction == 0 || fraction > fraction_mask(scalar)) {
      refuse_number(word, scalar, "no NaN has this fraction");
    }
    return sign | infinity_bits(scalar) | fraction;
  }
  return sign | parse_finite_magnitude(scalar, text, word);
}

std::string format_nan(Scalar scalar, uint64_t bits) {
  return fmt::format("{}nan({:#x})", (bits & sign_bit(scalar)) != 0 ? "-" : "",
                     bits & fraction_mask(scalar));
}

std::string format_float_lane(Scalar scalar, uint64_t bits) {
  const double value = decode_float(scalar, bits);
  if (bits == sign_bit(scalar)) return "-0.0";
  if (std::isnan(value)) {
    if ((bits & fraction_mask(scalar)) != quiet_bit(scalar)) return format_nan(scalar, bits);
    return (bits & sign_bit(scalar)) != 0 ? "-nan" : "nan";
  }
  if (scalar == Scalar::Float) return fmt::format("{}", static_cast<float>(value));
  if (scalar == Scalar::Half && value != std::trunc(value)) {
    for (int digits = 1; digits <= 5; ++digits) {
      std::string text = fmt::format("{:.{}g}", value, digits);
      if (encode_float(scalar, std::strtod(text.c_str(), nullptr)) == bits) return text;
    }
  }
  return fmt::format("{}", value);
}

// Whether `word` reads as one number somewhere: 1,5 for a float, 12,345 for an integer.
bool comma_may_be_inside_number(std::string_view word, Scalar scalar) {
  if (word.find(',') == std::string_view::npos || word.ends_with(',')) return false;
  const auto parts = split_words(word.substr(word.starts_with('-') ? 1 : 0), ",");
  if (parts.size() < 2 || !std::ranges::all_of(parts, is_decimal)) return false;
  if (is_floating(scalar)) return parts.size() == 2;
  return parts[0].size() <= 3 &&
         std::all_of(parts.begin() + 1, parts.end(),
                     [](std::string_view part) { return part.size() == 3; });
}

}  // namespace

uint64_t parse_lane(Scalar scalar, std::string_view word) {
  return is_floating(scalar) ? parse_float_lane(scalar, word) : parse_integer_lane(scalar, word);
}

Allowed parse_allowed(Scalar scalar, std::string_view word) {
  using enum Allowed::Kind;
  if (word == "?") return {Anything};
  if (is_floating(scalar) && split_sign(word).magnitude == "nan") return {Nan};
  const bool or_nan = lower_case(word).ends_with("|nan");
  const std::string_view range = word.substr(0, word.size() - (or_nan ? 4 : 0));
  const size_t dots = range.find("..");
  if (range.find("...") != std::string_view::npos) {
    refuse_number(word, scalar, "a range has two dots, as in 1.0..2.0");
  }
  const uint64_t low = parse_lane(scalar, range.substr(0, dots));
  const uint64_t high =
      dots == std::string_view::npos ? low : parse_lane(scalar, range.substr(dots + 2));
  if (order_key(scalar, low) > order_key(scalar, high)) {
    refuse_number(word, scalar, "the range ends below its start");
  }
  return {or_nan ? RangeOrNan : Range, low, high};
}

std::vector<std::string_view> split_values(std::string_view text, Scalar scalar,
                                           size_t lane_count) {
  std::vector<std::string_view> values = split_words(text, " \t,;");
  if (text.find(',') != std::string_view::npos) {
    const auto words = split_words(text);
    const bool one_plain_list = words.size() == 1 && (is_integer(scalar) || lane_count == 2);
    for (const std::string_view word : words) {
      if (!one_plain_list && comma_may_be_inside_number(word, scalar)) {
        throw InputError(fmt::format(
            "{} may be one number or a list; write decimals with a point, digits without grouping "
            "and lists with blanks",
            excerpt(word)));
      }
    }
  }
  if (values.size() > lane_count) {
    throw InputError(fmt::format("{} values, but room for only {}", values.size(), lane_count));
  }
  return values;
}

std::vector<size_t> parse_sizes(std::string_view text) {
  std::vector<size_t> sizes;
  for (const std::string_view word : split_words(text, " \t,;")) {
    const bool hex = lower_case(word).starts_with("0x");
    for (const std::string_view size : split_words(word, hex ? "" : "xX")) {
      if (split_sign(size).negative)
        throw InputError("a size cannot be negative: " + excerpt(size));
      sizes.push_back(parse_lane(Scalar::ULong, size));
    }
  }
  if (sizes.empty() || sizes.size() > 3) {
    throw InputError("expected one to three sizes, not " + excerpt(text));
  }
  return sizes;
}

std::string format_lane(Scalar scalar, uint64_t bits) {
  constexpr uint64_t kLargestDecimal = 999'999;
  bits &= bit_mask(scalar);
  if (is_floating(scalar)) return format_float_lane(scalar, bits);
  if (is_signed_integer(scalar)) return std::to_string(sign_extend(scalar, bits));
  return bits <= kLargestDecimal ? std::to_string(bits) : fmt::format("{:#x}", bits);
}

std::string format_allowed(Scalar scalar, const Allowed& allowed) {
  if (allowed.kind == Allowed::Kind::Anything) return "?";
  if (allowed.kind == Allowed::Kind::Nan) return "nan";
  // A bare `nan` stands for any NaN here, so an exact one always shows its fraction.
  const auto bound = [scalar](uint64_t bits) {
    return is_nan(scalar, bits) ? format_nan(scalar, bits) : format_lane(scalar, bits);
  };
  std::string text = bound(allowed.low);
  if (allowed.high != allowed.low) text += ".." + bound(allowed.high);
  if (allowed.kind == Allowed::Kind::RangeOrNan) text += "|nan";
  return text;
}

}  // namespace clhunt::testcase
