// Calls of the built-ins that have one exact result, with arguments inside their domains.
#include <algorithm>

#include "generator/kernel/builtin_choice.hpp"
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

using oracle::Domain;
using oracle::Family;

// How a result's range follows from those of the arguments.
enum class Growth : uint8_t { Unknown, Among, BitCount, Whole, Unit, Sum, MultiplyAdd, Modulo };

Growth growth_of(std::string_view name) {
  const auto is_any_of = [name](std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
  };
  if (is_any_of(
          {"min", "max", "clamp", "hadd", "rhadd", "fmin", "fmax", "minmag", "maxmag", "fabs"})) {
    return Growth::Among;
  }
  if (is_any_of({"clz", "ctz", "popcount"})) return Growth::BitCount;
  if (is_any_of({"floor", "ceil", "trunc", "rint", "round"})) return Growth::Whole;
  if (is_any_of({"step", "sign"})) return Growth::Unit;
  if (is_any_of({"fma", "mad"})) return Growth::MultiplyAdd;
  if (is_any_of({"fmod", "remainder"})) return Growth::Modulo;
  return name == "fdim" ? Growth::Sum : Growth::Unknown;
}

Range range_of_call(Growth growth, Scalar result, const std::vector<Expr>& arguments) {
  Range all = arguments[0].range;
  for (const Expr& argument : arguments) all = join(all, argument.range);
  switch (growth) {
    case Growth::Among:
    case Growth::Modulo: return all;
    case Growth::BitCount: return Range::up_to(bit_width(result));
    case Growth::Whole: return {all.low, all.high};
    case Growth::Unit: return Range::around_zero(1);
    case Growth::Sum: return sum(all, all);
    case Growth::MultiplyAdd:
      return sum(product(arguments[0].range, arguments[1].range), arguments[2].range);
    default: return full_range(result);
  }
}

std::vector<Expr> some_arguments(Builder& b, const oracle::Overload& overload, int depth) {
  std::vector<Expr> arguments;
  for (const NumericType type : overload.parameters) {
    const bool like_first = !arguments.empty() && type == arguments[0].type;
    arguments.push_back(like_first
                            ? partner_of(b, arguments[0], arguments.size() == 1 ? depth - 1 : 0)
                            : expression(b, type, depth - 1));
  }
  return arguments;
}

void order_bounds(Builder& b, Expr& low, Expr& high) {
  const Wide middle = b.random.between(1, 20);
  const Range whole = full_range(low.type.scalar);
  if (is_floating(low.type.scalar)) {
    low = literal(low.type, -middle);
    high = literal(high.type, b.random.between(1, 20));
  } else {
    low = fit(b, std::move(low), {whole.low, middle});
    high = fit(b, std::move(high), {middle, std::min<Wide>(whole.high, middle + 1023)});
  }
}

void meet_domain(Builder& b, Domain domain, std::vector<Expr>& arguments) {
  const Scalar scalar = arguments[0].type.scalar;
  const Wide quarter = full_range(scalar).high / 2;
  if (domain == Domain::OrderedBounds) order_bounds(b, arguments[1], arguments[2]);
  if (domain == Domain::Factors24) {
    const Range factor = is_unsigned(scalar) ? Range::up_to(0xffffff) : Range::around_zero(0x7fff);
    for (const int index : {0, 1}) arguments[index] = fit(b, std::move(arguments[index]), factor);
  }
  const bool adds = domain == Domain::Factors24 || domain == Domain::NoSignedOverflow;
  if (adds && arguments.size() == 3 && is_signed_integer(scalar)) {
    arguments[2] = fit(b, std::move(arguments[2]), Range::around_zero(quarter));
  }
}

Expr call_of(const BuiltinChoice& choice, const Range& range, std::vector<Expr> arguments) {
  return builtin(std::string(choice.builtin->name), choice.overload.result, range,
                 std::move(arguments));
}

std::optional<BuiltinChoice> of_family(Builder& b, Family family,
                                       const std::function<bool(const oracle::Overload&)>& fits) {
  // The sign of a zero is open, so signbit has no exact result on computed values.
  return some_builtin(
      b,
      [family](const oracle::Builtin& it) { return it.family == family && it.name != "signbit"; },
      fits);
}

}  // namespace

std::optional<Expr> integer_builtin_call(Builder& b, NumericType type, int depth) {
  if (!is_integer(type.scalar)) return std::nullopt;
  const auto choice = of_family(b, Family::Integer, [&](const oracle::Overload& overload) {
    return overload.result == type || overload.parameters[0] == type;
  });
  if (!choice || byte_size(choice->overload.result.scalar) != byte_size(type.scalar)) {
    return std::nullopt;
  }
  std::vector<Expr> arguments = some_arguments(b, choice->overload, depth);
  meet_domain(b, choice->builtin->domain, arguments);
  const Range range =
      range_of_call(growth_of(choice->builtin->name), choice->overload.result.scalar, arguments);
  return convert(b, call_of(*choice, range, std::move(arguments)), type);
}

std::optional<Expr> float_builtin_call(Builder& b, NumericType type, int depth) {
  if (!is_floating(type.scalar)) return std::nullopt;
  const auto choice = some_builtin(
      b,
      [&](const oracle::Builtin& it) {
        const bool is_loose = it.name == "mad" && type.scalar != Scalar::Float;
        return it.family != Family::Integer && growth_of(it.name) != Growth::Unknown && !is_loose;
      },
      [&](const oracle::Overload& overload) { return overload.result == type; });
  if (!choice) return std::nullopt;
  const Growth growth = growth_of(choice->builtin->name);
  std::vector<Expr> arguments = some_arguments(b, choice->overload, depth);
  meet_domain(b, choice->builtin->domain, arguments);
  if (growth == Growth::Modulo) arguments[1] = literal(type, b.random.between(2, 13));
  for (Expr& argument : arguments) {
    if (holds(type.scalar, range_of_call(growth, type.scalar, arguments))) break;
    argument = fit(b, argument, Range::around_zero(type.scalar == Scalar::Half ? 15 : 1023, 1));
  }
  const Range range = range_of_call(growth, type.scalar, arguments);
  return call_of(*choice, range, std::move(arguments));
}

std::optional<Expr> relational_builtin_call(Builder& b, NumericType type, int depth) {
  const Scalar compared = some_scalar(b);
  const auto choice = of_family(b, Family::Relational, [&](const oracle::Overload& overload) {
    if (overload.parameters.size() == 3) return overload.result == type;
    return overload.parameters[0].scalar == compared && overload.result.width == type.width;
  });
  if (!choice) return std::nullopt;
  const bool mixes_bits = choice->builtin->name == "bitselect";
  if (mixes_bits && is_floating(type.scalar)) return std::nullopt;
  std::vector<Expr> arguments = some_arguments(b, choice->overload, depth);
  Range range = truth_range(choice->overload.result);
  if (mixes_bits) {
    range = bitwise_hull(arguments[0].range, arguments[1].range);
    // The sign may come from one operand and the bits below it from the other.
    if (range.low < 0) range = full_range(choice->overload.result.scalar);
  } else if (arguments.size() == 3) {
    if (b.random.chance(60))
      arguments[2] = convert(b, some_comparison(b, type, 0), arguments[2].type);
    make_joinable(b, arguments[0], arguments[1]);
    range = join(arguments[0].range, arguments[1].range);
  }
  return convert(b, call_of(*choice, range, std::move(arguments)), type);
}

std::optional<Expr> shuffle_call(Builder& b, NumericType type, int depth) {
  if (type.width == 1 || type.width == 3) return std::nullopt;
  const int width = b.random.chance(60) ? type.width : b.random.one_of({2, 4, 8, 16});
  std::vector<Expr> arguments = {expression(b, {type.scalar, width}, depth - 1)};
  if (b.random.chance(40)) {
    arguments.push_back(partner_of(b, arguments[0], 0));
    make_joinable(b, arguments[0], arguments[1]);
  }
  const Range range = join(arguments.front().range, arguments.back().range);
  const char* name = arguments.size() == 1 ? "shuffle" : "shuffle2";
  const NumericType mask = {unsigned_of(type.scalar), type.width};
  arguments.push_back(b.random.chance(40) ? some_literal(b, mask, Range::up_to(2 * width))
                                          : expression(b, mask, 0));
  return builtin(name, type, range, std::move(arguments));
}

}  // namespace clhunt::generator
