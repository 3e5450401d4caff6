#include "oracle/builtins/pure/printf.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>

#include "oracle/values/float_set.hpp"

namespace clhunt::oracle {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr size_t kLongestNumber = 4;  // digits in a field width or precision that is followed

// %[flags][width][.precision][vN][length]conversion
struct Specifier {
  std::string_view text;
  std::string_view flags;
  std::string_view width;
  std::optional<std::string_view> precision;
  int lanes = 1;
  std::string_view length;
  char conversion = 0;

  bool is_one_of(std::string_view conversions) const {
    return conversions.find(conversion) != std::string_view::npos;
  }
  bool has_flag(char flag) const { return flags.find(flag) != std::string_view::npos; }
  bool is_for_sizes() const { return length == "z" || length == "t"; }
  [[noreturn]] void reject(std::string_view problem) const {
    throw UndefinedOperation(fmt::format("printf: \"{}\" {}", text, problem));
  }
};

std::string_view take_run(std::string_view& text, std::string_view characters) {
  const std::string_view run = text.substr(0, text.find_first_not_of(characters));
  text.remove_prefix(run.size());
  return run;
}

bool is_well_formed(const Specifier& s) {
  const bool integer = s.is_one_of("diouxX");
  if (!integer && !s.is_one_of("aAeEfFgG")) {
    return s.is_one_of("csp") && s.lanes == 1 && s.length.empty() && !s.has_flag('#') &&
           !s.has_flag('0') && (s.conversion == 's' || !s.precision);
  }
  if (s.has_flag('#') && s.is_one_of("diu")) return false;
  if (s.length == "hh") return integer;
  if (s.length == "l" || s.length == "h") return integer || s.lanes > 1;
  if (s.lanes > 1) return s.length == "hl";
  return s.length.empty() || (integer && s.is_for_sizes());
}

// `format` starts at a '%', and is left after the specifier.
Specifier take_specifier(std::string_view& format) {
  Specifier s;
  const std::string_view start = format;
  format.remove_prefix(1);
  s.flags = take_run(format, "-+ #0");
  s.width = take_run(format, kDigits);
  const std::string_view points = take_run(format, ".");
  if (!points.empty()) s.precision = take_run(format, kDigits);
  const std::string_view vector = take_run(format, "v");
  const std::string_view lanes = take_run(format, kDigits);
  s.length = take_run(format, "hlzt");
  if (!format.empty()) {
    s.conversion = format.front();
    format.remove_prefix(1);
  }
  s.text = start.substr(0, start.size() - format.size());
  for (const int width : kVectorWidths) {
    if (vector == "v" && lanes == std::to_string(width)) s.lanes = width;
  }
  if (points.size() > 1 || vector.empty() != (s.lanes == 1) || !is_well_formed(s)) {
    s.reject("is not a valid conversion specification");
  }
  return s;
}

// `specifier` has been checked, so the format that reaches the C library takes just `value`.
template <typename Argument>
std::string host_printf(const Specifier& s, std::string_view length, Argument value) {
  const std::string format = fmt::format("%{}{}{}{}{}{}", s.flags, s.width, s.precision ? "." : "",
                                         s.precision.value_or(""), length, s.conversion);
  std::string text(static_cast<size_t>(std::snprintf(nullptr, 0, format.c_str(), value)), ' ');
  std::snprintf(text.data(), text.size() + 1, format.c_str(), value);
  return text;
}

// The integer type that the length modifier names.
Scalar named_integer(const Specifier& s) {
  if (s.length == "hh") return Scalar::Char;
  if (s.length == "h") return Scalar::Short;
  return s.length.empty() || s.length == "hl" ? Scalar::Int : Scalar::Long;
}

bool has_sign_of(const Specifier& s, Scalar type) {
  return is_floating(type) || is_signed_integer(type) == s.is_one_of("di");
}

bool takes(const Specifier& s, NumericType type, const PrintfTarget& target) {
  if (type.width != s.lanes || is_floating(type.scalar) != s.is_one_of("aAeEfFgG")) return false;
  const size_t named = byte_size(named_integer(s));
  if (s.lanes > 1) return byte_size(type.scalar) == named && has_sign_of(s, type.scalar);
  if (s.is_for_sizes()) return byte_size(type.scalar) == target.address_bytes;
  return is_floating(type.scalar) || (byte_size(type.scalar) == 8) == (named == 8);
}

// Spellings of infinity and NaN vary, as do the digits of %a and those beyond a double's.
std::optional<std::string> floating_text(const Specifier& s, Scalar type, const Lane& lane) {
  const std::optional<FloatSet> set = float_set(type, lane);
  if (!set || !set->is_finite() || set->has_denormals(type) || s.is_one_of("aA")) {
    return std::nullopt;
  }
  const std::string text = host_printf(s, "", set->low);
  if (text != host_printf(s, "", set->high)) return std::nullopt;
  const std::string_view mantissa = std::string_view(text).substr(0, text.find_first_of("eE"));
  const size_t first = mantissa.find_first_of("123456789");
  const size_t last = mantissa.find_last_of("123456789");
  return last - first < 17 ? std::optional(text) : std::nullopt;
}

std::optional<std::string> lane_text(const Specifier& s, Scalar type, const Lane& lane) {
  if (lane.is_indeterminate()) s.reject(fmt::format("is given {}", describe(lane.cause)));
  if (is_floating(type)) return floating_text(s, type, lane);
  if (!lane.is_exact()) return std::nullopt;
  const uint64_t promoted = cast(type, Scalar::Long, lane, {}).bits;
  const Scalar named = named_integer(s);
  if (s.conversion == 'c') {
    const auto character = static_cast<uint8_t>(promoted);
    return character == 0 ? std::nullopt : std::optional(host_printf(s, "", int{character}));
  }
  // A scalar may have the other sign where both types hold its value, or where it is cut anyway.
  const bool is_cut = byte_size(named) < byte_size(Scalar::Int);
  if (!is_cut && !has_sign_of(s, type) && (lane.bits & sign_bit(type)) != 0) {
    s.reject(fmt::format("is given {}, whose value it cannot show", name_of(type)));
  }
  if (s.is_one_of("di")) {
    return host_printf(s, "ll", static_cast<long long>(sign_extend(named, promoted)));
  }
  return host_printf(s, "ll", static_cast<unsigned long long>(promoted & bit_mask(named)));
}

std::optional<std::string> argument_text(const Specifier& s, const PrintfArgument& argument,
                                         const PrintfTarget& target) {
  if (s.conversion == 'p' || s.width.size() > kLongestNumber ||
      s.precision.value_or("").size() > kLongestNumber) {
    return std::nullopt;
  }
  if (const auto* literal = std::get_if<std::string>(&argument)) {
    if (s.conversion != 's') s.reject("is given a string");
    return host_printf(s, "", literal->c_str());
  }
  const auto& value = std::get<Value>(argument);
  if (s.conversion == 's') s.reject("needs a string literal");
  if (!takes(s, value.type(), target)) s.reject(fmt::format("is given {}", name_of(value.type())));
  std::string text;
  bool known = true;
  for (int i = 0; i < value.width(); ++i) {
    const std::optional<std::string> part = lane_text(s, value.scalar(), value[i]);
    known = known && part.has_value();
    text += (i == 0 ? "" : ",") + part.value_or("");
  }
  return known ? std::optional(text) : std::nullopt;
}

}  // namespace

std::optional<std::string> format_printf(std::string_view format,
                                         std::span<const PrintfArgument> arguments,
                                         const PrintfTarget& target) {
  std::string text;
  bool known = true;
  size_t used = 0;
  while (!format.empty()) {
    if (format.front() != '%' || format.starts_with("%%")) {
      text += format.front();
      format.remove_prefix(format.front() == '%' ? 2 : 1);
      continue;
    }
    const Specifier specifier = take_specifier(format);
    if (specifier.is_for_sizes() && target.language_version < 310) {
      specifier.reject("needs OpenCL C 3.1");
    }
    if (used == arguments.size()) specifier.reject("has no argument");
    const std::optional<std::string> part = argument_text(specifier, arguments[used++], target);
    known = known && part.has_value();
    text += part.value_or("");
  }
  return known ? std::optional(text) : std::nullopt;
}

}  // namespace clhunt::oracle
