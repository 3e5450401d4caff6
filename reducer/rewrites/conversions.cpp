// Plain code for the conversion of one lane: a cast, with comparisons for `_sat` and `_rtX`.

#include <fmt/core.h>

#include "reducer/rewrites/builtin_calls.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

int value_bits(Scalar integer) { return bit_width(integer) - (is_unsigned(integer) ? 0 : 1); }
uint64_t greatest_bits(Scalar integer) { return ~uint64_t{0} >> (64 - value_bits(integer)); }
std::string least_text(Scalar integer) {
  return is_unsigned(integer) ? "0" : spell_lane(integer, sign_bit(integer));
}

std::string saturation_of_integer(Scalar from, Scalar to) {
  std::string code;
  if (!is_unsigned(from) && (is_unsigned(to) || byte_size(to) < byte_size(from)))
    code += fmt::format("if (x < {0}) return {0};\n", least_text(to));
  if (value_bits(to) < value_bits(from))
    code += fmt::format("if (x > {0}) return {0};\n", spell_lane(from, greatest_bits(to)));
  return code;
}

std::string float_to_integer(Scalar from, Scalar to, std::string_view suffix) {
  const std::string_view type = name_of(from == Scalar::Half ? Scalar::Float : from);
  const std::string_view rounding = suffix.ends_with("_rte")   ? "rint"
                                    : suffix.ends_with("_rtp") ? "ceil"
                                    : suffix.ends_with("_rtn") ? "floor"
                                                               : "";
  std::string code = rounding.empty()
                         ? fmt::format("const {} value = x;\n", type)
                         : fmt::format("const {0} value = {1}(({0})x);\n", type, rounding);
  if (suffix.starts_with("_sat")) {
    const std::string limit = fmt::format("0x1p{}f", value_bits(to));
    code += fmt::format(
        "if (value != value) return 0;\nif (value <= {}) return {};\nif (value >= {}) return {};\n",
        is_unsigned(to) ? "0" : '-' + limit, least_text(to), limit,
        spell_lane(to, greatest_bits(to)));
  }
  return code + fmt::format("return ({})value;", name_of(to));
}

// The cast gives one of the two neighbours. If it is the wrong one, the other is one bit away.
std::string integer_to_float(Scalar from, Scalar to, std::string_view suffix) {
  const bool is_up = suffix == "_rtp";
  const bool is_down = suffix == "_rtn";
  return fmt::format(
      "const {1} value = ({1})x;\n"
      "const bool above = value >= 0x1p{3}f || (value > -INFINITY && ({0})value > x);\n"
      "const bool below = !above && (value == -INFINITY || ({0})value < x);\n"
      "if ({4}) return value;\nreturn as_{1}(({2})(as_{2}(value) + ({5})));",
      name_of(from), name_of(to), name_of(unsigned_of(to)), value_bits(from),
      is_up     ? "!below"
      : is_down ? "!above"
                : "x > 0 ? !above : !below",
      is_up     ? "x > 0 ? 1 : -1"
      : is_down ? "x > 0 ? -1 : 1"
                : "-1");
}

}  // namespace

std::string plain_conversion(Scalar from, Scalar to, std::string_view suffix) {
  std::string cast = fmt::format("return ({})x;", name_of(to));
  if (is_integer(to)) {
    if (is_floating(from)) return float_to_integer(from, to, suffix);
    return suffix.starts_with("_sat") ? saturation_of_integer(from, to) + cast : cast;
  }
  const bool is_exact = byte_size(from) < byte_size(to) || from == to;
  // A cast to half may round towards zero on some devices.
  if (is_exact || suffix.empty() || (suffix == "_rte" && to != Scalar::Half)) return cast;
  return is_integer(from) && suffix != "_rte" ? integer_to_float(from, to, suffix) : "";
}

}  // namespace clhunt::reducer
