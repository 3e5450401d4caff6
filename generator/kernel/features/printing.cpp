// printf of numbers and integer vectors, by one work-item so that lines cannot interleave.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

std::string some_specifier(Builder& b, NumericType type) {
  const size_t bytes = byte_size(type.scalar);
  const bool is_vector = type.width > 1;
  std::string text = std::string("%") + b.random.one_of({"", "", "", "4", "-6", "08", ".3"});
  if (is_vector) text += "v" + std::to_string(type.width);
  text += bytes == 1 ? "hh" : bytes == 2 ? "h" : bytes == 8 ? "l" : is_vector ? "hl" : "";
  return text + (is_unsigned(type.scalar) ? b.random.one_of({'u', 'u', 'x', 'X', 'o'})
                                          : b.random.one_of({'d', 'd', 'i'}));
}

}  // namespace

bool printf_statement(Builder& b) {
  if (b.control().trips > 4 || !b.can_nest()) return false;
  const int speaker = b.random.below(b.plan.geometry.items());
  emit_if(b, binary(Op::Equal, global_id(b), speaker), [&] {
    std::string format = "\"" + b.fresh("line");
    std::vector<Expr> arguments(1);
    for (int count = b.random.between(1, 3); count > 0; --count) {
      if (some_scalar(b) == Scalar::Float) {
        // Without its sign, which is open for a zero; and with no digit to round.
        const NumericType type = {Scalar::Float};
        format += b.random.one_of({" %f", " %.2f", " %9.3f", " %g"});
        const Expr value = expression_within(b, type, Range::around_zero(1023, 2));
        arguments.push_back(builtin("fabs", type, value.range, {value}));
        continue;
      }
      const NumericType type = {some_integer(b), b.random.chance(60) ? 1 : some_type(b).width};
      format += " " + some_specifier(b, type);
      arguments.push_back(expression(b, type, 1));
    }
    arguments[0] = word(format + "\\n\"");
    b.emit(builtin("printf", std::move(arguments)));
  });
  return true;
}

}  // namespace clhunt::generator
