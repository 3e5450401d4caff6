// printf of numbers, integer vectors and text, by one work-item so that lines cannot interleave.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

struct Printed {
  std::string specifier;
  Expr argument;
};

Printed printed_integer(Builder& b) {
  const NumericType type = {some_integer(b), b.random.chance(60) ? 1 : some_type(b).width};
  const size_t bytes = byte_size(type.scalar);
  const bool is_vector = type.width > 1;
  const char conversion = is_unsigned(type.scalar) ? b.random.one_of({'u', 'u', 'x', 'X', 'o'})
                                                   : b.random.one_of({'d', 'd', 'i'});
  std::string text = "%";
  if (conversion != 'u' && b.random.chance(30)) {
    text += is_unsigned(type.scalar) ? '#' : b.random.one_of({'+', ' '});
  }
  text += b.random.one_of({"", "", "", "4", "-6", "08", ".3", "7.4"});
  if (is_vector) text += "v" + std::to_string(type.width);
  text += bytes == 1 ? "hh" : bytes == 2 ? "h" : bytes == 8 ? "l" : is_vector ? "hl" : "";
  return {text + conversion, expression(b, type, 1)};
}

// Without its sign, which is open for a zero; and with no digit to round.
Printed printed_float(Builder& b) {
  const NumericType type = {Scalar::Float};
  const char* specifier = b.random.one_of(
      {"%f", "%.2f", "%9.3f", "%g", "%e", "%E", "%+f", "% .2f", "%09.2f", "%-9.2f", "%#g"});
  const Expr value = expression_within(b, type, Range::around_zero(1023, 2));
  return {specifier, builtin("fabs", type, value.range, {value})};
}

Printed printed_text(Builder& b) {
  const std::string start = std::string("%") + b.random.one_of({"", "", "", "5", "-5"});
  if (b.random.chance(45)) {
    return {start + "c", expression_within(b, kInt, Range::up_to(25), 0) + int{'a'}};
  }
  const char* ending = b.random.one_of({"s", "s", "s", ".2s"});
  const std::string text = b.random.one_of({"yes", "", "a longer string", "50%", "%d"});
  return {start + ending, word('"' + text + '"')};
}

}  // namespace

bool printf_statement(Builder& b) {
  if (b.control().trips > 4 || !b.can_nest()) return false;
  const int speaker = b.random.below(b.plan.geometry.items());
  emit_if(b, binary(Op::Equal, global_id(b), speaker), [&] {
    std::string format = "\"" + b.fresh("line");
    std::vector<Expr> arguments(1);
    for (int count = b.random.between(1, 4); count > 0; --count) {
      Printed printed = b.random.chance(35)               ? printed_text(b)
                        : some_scalar(b) == Scalar::Float ? printed_float(b)
                                                          : printed_integer(b);
      format += " " + printed.specifier;
      arguments.push_back(std::move(printed.argument));
    }
    arguments[0] = word(format + b.random.one_of({".", ".", ".", "%%"}) + "\\n\"");
    b.emit(builtin("printf", std::move(arguments)));
  });
  return true;
}

}  // namespace clhunt::generator
