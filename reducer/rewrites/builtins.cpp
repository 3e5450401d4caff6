// Replaces a built-in function by plain code, which gives a result that the built-in may give for
// every input. Most are written for one lane, and a vector takes its lanes in turn.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "reducer/rewrites/builtin_calls.hpp"
#include "reducer/source/spelling.hpp"
#include "reducer/source/type_words.hpp"

namespace clhunt::reducer {
namespace {

enum class Operands : uint8_t { Any, Integers, NarrowIntegers, LongIntegers, Floats };

// {T} is the type of x, and {S} and {U} are the integers of its size. {W} is unsigned and is not
// promoted, so it may wrap. {D} holds a product of two {T}.
struct PlainForm {
  std::string_view name;
  Operands operands;
  std::string_view code;
  std::string_view prelude = {};
};

// The upper half of a 128-bit product, from 32-bit digits.
constexpr std::string_view kHighProduct = R"(const ulong a = x, b = y, digit = 0xffffffff;
const ulong middle = (a >> 32) * (b & digit) + ((a & digit) * (b & digit) >> 32);
const ulong other = (a & digit) * (b >> 32) + (middle & digit);
ulong high = (a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32);
high -= (x < 0 ? b : 0) + (y < 0 ? a : 0);
)";
constexpr std::string_view kSignedZero = "const {T} zero = as_{T}(({U})(as_{U}(x) & {sign}));\n";
// From {integral} on, every number is whole.
constexpr std::string_view kWholePart = R"(const {T} zero = as_{T}(({U})(as_{U}(x) & {sign}));
const bool is_small = x > -{integral} && x < {integral};
const {T} whole = !is_small ? x : x > -1 && x < 1 ? zero : ({T})({S})x;
)";

constexpr auto kPlainForms = [] {
  using enum Operands;
  return std::to_array<PlainForm>({
      {"min", Any, "return y < x ? y : x;"},
      {"max", Any, "return x < y ? y : x;"},
      {"select", Any, "return z ? y : x;"},
      {"bitselect", Any,
       "return as_{T}(({U})((as_{U}(x) & ~as_{U}(z)) | (as_{U}(y) & as_{U}(z))));"},

      {"any", Integers, "return x < 0;"},
      {"all", Integers, "return x < 0;"},
      {"clamp", Integers, "return x < y ? y : z < x ? z : x;"},
      {"abs", Integers, "return x < 0 ? 0 - ({W})x : ({W})x;"},
      {"abs_diff", Integers, "return x < y ? ({W})y - ({W})x : ({W})x - ({W})y;"},
      {"add_sat", Integers,
       "if (y > 0) return x > {max} - y ? {max} : x + y;\nreturn x < {min} - y ? {min} : x + y;"},
      {"sub_sat", Integers,
       "if (y > 0) return x < {min} + y ? {min} : x - y;\nreturn x > {max} + y ? {max} : x - y;"},
      {"hadd", Integers, "return (x & y) + ((x ^ y) >> 1);"},
      {"rhadd", Integers, "return (x | y) - ((x ^ y) >> 1);"},
      {"mul24", Integers, "return ({W})x * ({W})y;"},
      {"mad24", Integers, "return ({W})x * ({W})y + ({W})z;"},
      {"rotate", Integers,
       "const {W} bits = ({U})x, count = y & ({bits} - 1);\n"
       "return bits << count | bits >> (({bits} - count) & ({bits} - 1));"},
      {"clz", Integers,
       "int count = {bits};\nfor ({U} rest = x; rest != 0; rest >>= 1) count--;\nreturn count;"},
      {"ctz", Integers,
       "int count = {bits};\nfor ({U} rest = x; rest != 0; rest <<= 1) count--;\nreturn count;"},
      {"popcount", Integers,
       "int count = 0;\nfor ({U} rest = x; rest != 0; rest >>= 1) count += rest & 1;\n"
       "return count;"},
      {"upsample", NarrowIntegers, "return ({D})x * (({D})1 << {bits}) + y;"},
      {"mul_hi", NarrowIntegers, "return ({D})x * y >> {bits};"},
      {"mad_hi", NarrowIntegers, "return (({D})x * y >> {bits}) + z;"},
      {"mad_sat", NarrowIntegers,
       "const {D} exact = ({D})x * y + z;\n"
       "return exact < {min} ? {min} : exact > {max} ? {max} : exact;"},
      {"mul_hi", LongIntegers, "return high;", kHighProduct},
      {"mad_hi", LongIntegers, "return high + z;", kHighProduct},
      {"mad_sat", LongIntegers,
       "const ulong low = a * b + z;\nhigh += (low < (ulong)z) - (z < 0);\n"
       "if (high == (({T})low < 0 ? ~0ul : 0)) return low;\nreturn ({T})high < 0 ? {min} : {max};",
       kHighProduct},

      {"isequal", Floats, "return x == y;"},
      {"isnotequal", Floats, "return x != y;"},
      {"isgreater", Floats, "return x > y;"},
      {"isgreaterequal", Floats, "return x >= y;"},
      {"isless", Floats, "return x < y;"},
      {"islessequal", Floats, "return x <= y;"},
      {"islessgreater", Floats, "return x < y || x > y;"},
      {"isordered", Floats, "return x == x && y == y;"},
      {"isunordered", Floats, "return x != x || y != y;"},
      {"isnan", Floats, "return x != x;"},
      {"isinf", Floats, "return x == INFINITY || x == -INFINITY;"},
      {"isfinite", Floats, "return x < INFINITY && x > -INFINITY;"},
      {"signbit", Floats, "return as_{S}(x) < 0;"},
      {"fabs", Floats, "return as_{T}(({U})(as_{U}(x) & ~{sign}));"},
      {"copysign", Floats, "return as_{T}(({U})((as_{U}(x) & ~{sign}) | (as_{U}(y) & {sign})));"},
      {"fmin", Floats, "return x != x || y < x ? y : x;"},
      {"fmax", Floats, "return x != x || y > x ? y : x;"},
      {"clamp", Floats,
       "const {T} raised = x != x || y > x ? y : x;\n"
       "return raised != raised || z < raised ? z : raised;"},
      {"step", Floats, "return y < x ? 0 : 1;"},
      {"sign", Floats, "return x > 0 ? 1 : x < 0 ? -1 : x == 0 ? zero : 0;", kSignedZero},
      {"fdim", Floats, "return x <= y ? 0 : x - y;"},
      {"mad", Floats, "return x * y + z;"},
      {"mix", Floats, "return x + (y - x) * z;"},
      {"nextafter", Floats,
       "if (x != x || y != y) return x + y;\nif (x == y) return y;\n"
       "if (x == 0) return as_{T}(({U})(y < 0 ? {sign} + 1 : 1));\n"
       "return as_{T}(({U})((x < y) == (x > 0) ? as_{U}(x) + 1 : as_{U}(x) - 1));"},
      {"trunc", Floats, "return whole;", kWholePart},
      {"floor", Floats, "return whole > x ? whole - 1 : whole;", kWholePart},
      {"ceil", Floats, "return whole < x ? whole + 1 : whole;", kWholePart},
      {"round", Floats,
       "return x - whole >= 0.5f ? whole + 1 : x - whole <= -0.5f ? whole - 1 : whole;",
       kWholePart},
      {"rint", Floats,
       "const {T} rest = x < 0 ? whole - x : x - whole;\n"
       "const bool away = rest > 0.5f || (rest == 0.5f && (({S})x & 1) != 0);\n"
       "return !away ? whole : x < 0 ? whole - 1 : whole + 1;",
       kWholePart},
      {"modf", Floats, "*p = whole;\nreturn x == whole ? zero : x - whole;", kWholePart},
      {"fract", Floats,
       "const {T} below = whole > x ? whole - 1 : whole, rest = x - below;\n*p = below;\n"
       "if (x == 0 || x == INFINITY || x == -INFINITY) return zero;\n"
       "return x != x ? x : fmin(rest, as_{T}(({U})(as_{U}(({T})1) - 1)));",
       kWholePart},
  });
}();

bool takes(Operands operands, Scalar scalar) {
  switch (operands) {
    case Operands::Any: return true;
    case Operands::Floats: return is_floating(scalar);
    case Operands::Integers: return is_integer(scalar);
    default:
      return is_integer(scalar) && (byte_size(scalar) == 8) == (operands == Operands::LongIntegers);
  }
}

std::string filled_in(const PlainForm& form, Scalar type) {
  const Scalar doubled = byte_size(type) >= 4 ? Scalar::Long : Scalar::Int;
  const uint64_t least = is_unsigned(type) ? 0 : sign_bit(type);
  const Scalar integer = is_integer(type) ? type : signed_of(type);
  const int mantissa_bits = type == Scalar::Half ? 10 : type == Scalar::Float ? 23 : 52;
  return fmt::format(fmt::runtime(std::string(form.prelude).append(form.code)),
                     fmt::arg("T", name_of(type)), fmt::arg("S", name_of(signed_of(type))),
                     fmt::arg("U", name_of(unsigned_of(type))),
                     fmt::arg("W", name_of(byte_size(type) == 8 ? Scalar::ULong : Scalar::UInt)),
                     fmt::arg("D", name_of(is_unsigned(type) ? unsigned_of(doubled) : doubled)),
                     fmt::arg("bits", bit_width(type)), fmt::arg("min", spell_lane(integer, least)),
                     fmt::arg("max", spell_lane(integer, (least - 1) & bit_mask(type))),
                     fmt::arg("sign", spell_lane(unsigned_of(type), sign_bit(type))),
                     fmt::arg("integral", fmt::format("0x1p{}f", mantissa_bits)));
}

std::string code_for_one_lane(const Signature& lane) {
  const Scalar type = lane.numbers[0].scalar;
  if (const auto word = parse_type_word(lane.name))
    return plain_conversion(type, word->type.scalar, word->suffix);
  for (const PlainForm& form : kPlainForms) {
    if (form.name == lane.name && takes(form.operands, type)) return filled_in(form, type);
  }
  return "";
}

// native_sin, half_sin and fast_length may be as accurate as sin and length.
std::string at_full_accuracy(const Signature& call) {
  for (const std::string_view prefix : {"native_", "half_", "fast_"}) {
    if (!call.name.starts_with(prefix)) continue;
    const std::string name = call.name.substr(prefix.size());
    if (name == "divide") return "return x / y;";
    if (name == "recip") return "return 1.0f / x;";
    return fmt::format("return {}({});", name, call.numbers.size() == 1 ? "x" : "x, y");
  }
  return "";
}

std::string shuffled(const Signature& call) {
  const NumericType type = call.numbers[0];
  const bool has_two = call.numbers.size() == 3;
  const int count = type.width * (has_two ? 2 : 1);
  const std::string lanes = for_lanes(count, ", ", [&](const std::string&, int lane) {
    return (lane < type.width ? "x." : "y.") +
           spell_swizzle({static_cast<uint8_t>(lane % type.width)}, type.width);
  });
  return fmt::format("const {} lanes[{}] = {{{}}};\nreturn {};", name_of(type.scalar), count, lanes,
                     vector_of(call.result.value(), [&](const std::string& swizzle, int) {
                       return fmt::format("lanes[{}{} & {}]", has_two ? 'z' : 'y', swizzle,
                                          count - 1);
                     }));
}

std::string code_for_all_lanes(const Signature& call) {
  const int width = call.width();
  const std::string group = builtin_groups(call.name).front();
  if (group == "vloadN") {
    return "return " +
           vector_of(call.result.value(),
                     [&](const std::string&, int lane) {
                       return fmt::format("p[x * {} + {}]", width, lane);
                     }) +
           ';';
  }
  if (group == "vstoreN") {
    return for_lanes(width, "\n", [&](const std::string& swizzle, int lane) {
      return fmt::format("p[y * {} + {}] = x{};", width, lane, swizzle);
    });
  }
  if (call.name == "shuffle" || call.name == "shuffle2") return shuffled(call);
  if (!is_floating(call.numbers[0].scalar)) return "";
  if (call.name == "dot") {
    return "return " +
           for_lanes(width, " + ",
                     [](const std::string& swizzle, int) {
                       return fmt::format("x{0} * y{0}", swizzle);
                     }) +
           ';';
  }
  if (call.name == "cross") {
    return fmt::format("return ({})(x.yzx * y.zxy - x.zxy * y.yzx{});", name_of(call.numbers[0]),
                       width == 4 ? ", 0" : "");
  }
  if (call.name == "length" && width == 1) return "return fabs(x);";
  return at_full_accuracy(call);
}

std::vector<Helper> plain_helpers(const ParsedCase& parsed, const Signature& call) {
  if (std::string code = code_for_all_lanes(call); !code.empty())
    return {helper_for(parsed, "plain", call, std::move(code))};
  const std::optional<Signature> lane = for_one_lane(call);
  const std::string code = lane ? code_for_one_lane(*lane) : "";
  if (code.empty()) return {};
  if (call.width() == 1) return {helper_for(parsed, "plain", call, code)};
  const Helper scalar = helper_for(parsed, "plain", *lane, code);
  return {scalar, helper_for(parsed, "plain", call, lane_by_lane(call, scalar.name))};
}

}  // namespace

Rewrites replace_builtins(const ParsedCase& parsed, const Macros& macros) {
  return replace_calls(parsed, macros, "replace {0} at line {1} by plain code",
                       "plain code for {0}", plain_helpers);
}

}  // namespace clhunt::reducer
