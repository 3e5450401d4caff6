// Mutations of one expression. Each keeps its type.
#include <fmt/core.h>

#include "generator/mutation/site.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::mutation {
namespace {

// A value of the host, with what is needed to write something in its place.
struct Value {
  const Site& site;
  ExprId id;

  NumericType type() const { return site.host.tree().type_of(id).numeric; }
  std::string text() const { return site.host.text(id); }
  std::string bracketed() const {
    return reducer::text_at(site.host, id, reducer::Precedence::Postfix);
  }
  std::string operand() const { return site.some_operand(site.host.statement_of(id), type()); }

  KernelRun replaced_by(const std::string& expression) const {
    const std::string cast = type().width == 1 ? '(' + name_of(type()) + ')' : "";
    return site.edited({{site.host.range(id), fmt::format("({}({}))", cast, expression)}});
  }
};

std::string some_arithmetic(const Site& site, Scalar scalar) {
  if (is_floating(scalar)) return site.random.one_of({"+", "-", "*"});
  return site.random.one_of({"+", "-", "*", "/", "%", "&", "|", "^", "^", "<<", ">>"});
}

bool is_comparison(Operator op) { return op >= Operator::Less && op <= Operator::NotEqual; }

}  // namespace

Changed change_operator(const Site& site) {
  const auto id = site.some_value(
      [](const Expr& expr) { return expr.kind == ExprKind::Binary && expr.op != Operator::Comma; });
  if (!id) return {};
  const Expr& expr = site.host[*id];
  std::string sign = expr.op == Operator::LogicalAnd ? "||" : "&&";
  if (is_comparison(expr.op)) sign = site.random.one_of({"<", "<=", ">", ">=", "==", "!="});
  if (expr.op < Operator::Less) sign = some_arithmetic(site, site.host[expr.type].numeric.scalar);
  return site.edited(
      {{site.host.range(*id), fmt::format("({} {} {})", Value{site, expr.operands[0]}.bracketed(),
                                          sign, Value{site, expr.operands[1]}.bracketed())}});
}

Changed change_literal(const Site& site) {
  const auto id = site.some_value([](const Expr& expr) { return expr.kind == ExprKind::Literal; });
  if (!id) return {};
  return site.edited({{site.host.range(*id), Value{site, *id}.operand()}});
}

Changed mix_in_operand(const Site& site) {
  const auto id = site.some_value();
  if (!id) return {};
  const Value value{site, *id};
  const std::string own = value.bracketed();
  const std::string other = value.operand();
  if (site.random.chance(65)) {
    return value.replaced_by(
        fmt::format("{} {} {}", own, some_arithmetic(site, value.type().scalar), other));
  }
  const std::string sign = site.random.one_of({"<", ">", "==", "!="});
  return value.replaced_by(
      fmt::format("{0} {1} {2} ? {0} : {3}", own, sign, other, value.operand()));
}

Changed call_builtin(const Site& site) {
  const auto id = site.some_value();
  if (!id) return {};
  const Value value{site, *id};
  const std::string_view call =
      is_floating(value.type().scalar)
          ? site.random.one_of({"fmin({0}, {1})", "fmax({0}, {1})", "fabs({0})", "floor({0})",
                                "rint({0})", "trunc({0})", "copysign({0}, {1})",
                                "fma({0}, {1}, {2})", "fdim({0}, {1})", "step({1}, {0})",
                                "maxmag({0}, {1})"})
          : site.random.one_of({"min({0}, {1})", "max({0}, {1})", "add_sat({0}, {1})",
                                "sub_sat({0}, {1})", "hadd({0}, {1})", "rhadd({0}, {1})",
                                "rotate({0}, {1})", "mul_hi({0}, {1})", "clz({0})", "popcount({0})",
                                "bitselect({0}, {1}, {2})", "select({0}, {1}, {2})",
                                "max(min({0}, {1}), {2})", "as_{3}(abs_diff({0}, {1}))"});
  const std::string first = value.operand();
  const std::string second = value.operand();
  return value.replaced_by(
      fmt::format(fmt::runtime(call), value.text(), first, second, name_of(value.type())));
}

Changed pass_through_type(const Site& site) {
  const auto id = site.some_value();
  if (!id) return {};
  const Value value{site, *id};
  using enum Scalar;
  const NumericType other{
      site.random.one_of({Char, UChar, Short, UShort, Int, UInt, Long, ULong, Float}),
      value.type().width};
  const auto converted = [&](NumericType from, NumericType to, const std::string& text) {
    const bool saturates =
        is_integer(to.scalar) && (is_floating(from.scalar) || site.random.chance(40));
    return fmt::format("convert_{}{}({})", name_of(to), saturates ? "_sat" : "", text);
  };
  std::string there = converted(value.type(), other, value.text());
  if (site.random.chance(60)) {
    there += ' ' + some_arithmetic(site, other.scalar) + ' ';
    there += site.some_operand(site.host.statement_of(*id), other);
  }
  return value.replaced_by(converted(other, value.type(), there));
}

Changed pass_through_lanes(const Site& site) {
  const auto id = site.some_value();
  if (!id) return {};
  const Value value{site, *id};
  const auto [scalar, width] = value.type();
  NumericType wide = value.type();
  std::string vector = value.bracketed();
  if (width == 1 || (width != 3 && width < 16 && site.random.chance(40))) {
    wide.width = width == 1 ? site.random.one_of({2, 3, 4, 8}) : 2 * width;
    vector = fmt::format("({})({}", name_of(wide), value.text());
    for (int lanes = width; lanes < wide.width; lanes += width) vector += ", " + value.operand();
    vector += ") " + some_arithmetic(site, scalar) + ' ';
    vector = '(' + vector + site.some_operand(site.host.statement_of(*id), wide) + ')';
  }
  // The first lane stays among them, or a scalar would be lost.
  std::vector<uint8_t> lanes = {0};
  while (std::ssize(lanes) < width)
    lanes.push_back(static_cast<uint8_t>(site.random.below(wide.width)));
  site.random.shuffle(lanes);
  return value.replaced_by(vector + '.' + reducer::spell_swizzle(lanes, wide.width));
}

}  // namespace clhunt::mutation
