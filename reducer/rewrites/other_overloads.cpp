// Calls another overload of a built-in function: the one for a single lane, or for a wider type.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "oracle/builtins/pure/builtin.hpp"
#include "reducer/rewrites/builtin_calls.hpp"
#include "reducer/source/type_words.hpp"

namespace clhunt::reducer {
namespace {

std::string halves_by_lanes(const Signature& call, const TypeWord& word) {
  const int width = word.type.width;
  const int stride = width == 3 && word.prefix.ends_with("a_half") ? 4 : width;
  if (call.result) {
    return "return " +
           vector_of(*call.result,
                     [&](const std::string&, int lane) {
                       return fmt::format("vload_half(x * {} + {}, p)", stride, lane);
                     }) +
           ';';
  }
  return for_lanes(width, "\n", [&](const std::string& swizzle, int lane) {
    return fmt::format("vstore_half{}(x{}, y * {} + {}, p);", word.suffix, swizzle, stride, lane);
  });
}

std::vector<Helper> lanes_helper(const ParsedCase& parsed, const Signature& call) {
  if (call.width() == 1) return {};
  if (const auto word = parse_type_word(call.name); word && word->prefix.ends_with("_half"))
    return {helper_for(parsed, "lanes", call, halves_by_lanes(call, *word))};
  const std::optional<Signature> lane = for_one_lane(call);
  if (!lane) return {};
  return {helper_for(parsed, "lanes", call, lane_by_lane(call, lane->name))};
}

// Their results do not depend on the number of bits, unless they saturate.
constexpr auto kIntegerWidenable = std::to_array<std::string_view>(
    {"abs", "abs_diff", "add_sat", "sub_sat", "mad_sat", "hadd", "rhadd", "min", "max", "clamp"});
// These work on the bits, depend on the format, could go wrong by rounding twice, or have no bound
// on their error in a wider type.
constexpr auto kFloatNotWidenable = std::to_array<std::string_view>(
    {"bitselect", "select", "shuffle", "shuffle2", "nextafter", "signbit", "copysign", "isnormal",
     "fract", "fma", "mad", "mix", "smoothstep"});

std::optional<Scalar> wider_lane(const ParsedCase& parsed, const Signature& call) {
  const Scalar narrow = call.numbers[0].scalar;
  if (call.name.starts_with("convert_") && narrow == Scalar::Half) return Scalar::Float;
  if (byte_size(narrow) == 8 || oracle::find_builtin(call.name, narrow) == nullptr) return {};
  Scalar wide = Scalar::Double;
  if (is_integer(narrow)) {
    if (std::ranges::count(kIntegerWidenable, call.name) == 0) return {};
    wide = byte_size(narrow) == 4 ? Scalar::Long : Scalar::Int;
    return is_unsigned(narrow) ? unsigned_of(wide) : wide;
  }
  if (std::ranges::count(kFloatNotWidenable, call.name) != 0) return {};
  // A half's root is correctly rounded, and a float's may be further off than that allows.
  if (narrow == Scalar::Half && call.name != "sqrt") wide = Scalar::Float;
  const bool needs_pragma = wide == Scalar::Double && parsed.tree().language_version < 120;
  if (needs_pragma || oracle::find_builtin(call.name, wide) == nullptr) return {};
  return wide;
}

std::vector<Helper> wider_helper(const ParsedCase& parsed, const Signature& call) {
  const std::optional<Scalar> wide = wider_lane(parsed, call);
  if (!wide) return {};
  const auto widened = [&](NumericType type) {
    return name_of(type.scalar == call.numbers[0].scalar ? NumericType{*wide, type.width} : type);
  };
  std::string operands;
  for (size_t index = 0; index < call.numbers.size(); ++index) {
    const NumericType type = call.numbers[index];
    const std::string name(1, "xyz"[index]);
    operands += index == 0 ? "" : ", ";
    operands +=
        widened(type) == name_of(type) ? name : fmt::format("convert_{}({})", widened(type), name);
  }
  const std::string type = name_of(call.result.value());
  std::string result =
      fmt::format("{}({}{})", call.name, operands, call.pointer.empty() ? "" : ", &second");
  if (!call.name.starts_with("convert_"))
    result =
        fmt::format("convert_{}{}({})", type, call.name.ends_with("_sat") ? "_sat" : "", result);
  Helper helper = helper_for(
      parsed, "wider", call,
      call.pointer.empty()
          ? "return " + result + ';'
          : fmt::format(
                "{} second;\nconst {} result = {};\n*p = convert_{}(second);\nreturn result;",
                widened(call.pointee), type, result, name_of(call.pointee)));
  if (byte_size(*wide) == 8) helper.needs = is_integer(*wide) ? feature::kInt64 : feature::kFp64;
  return {helper};
}

}  // namespace

Rewrites call_by_lanes(const ParsedCase& parsed, const Macros& macros) {
  return replace_calls(parsed, macros, "call {0} at line {1} lane by lane", "call {0} lane by lane",
                       lanes_helper);
}

Rewrites call_in_wider_types(const ParsedCase& parsed, const Macros& macros) {
  return replace_calls(parsed, macros, "call {0} at line {1} in a wider type",
                       "call {0} in a wider type", wider_helper);
}

}  // namespace clhunt::reducer
