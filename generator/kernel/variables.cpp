#include "generator/kernel/variables.hpp"

#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

// How well a variable serves where this type is wanted.
int affinity(const Variable& variable, NumericType wanted) {
  if (variable.type.record) return 12;
  const NumericType type = variable.type.number;
  if (type == wanted) return 40;
  if (type.scalar == wanted.scalar) return wanted.width == 1 ? 12 : 5;
  return type.width == wanted.width ? 5 : 1;
}

Variable* pick_for(Builder& b, const std::vector<Variable*>& candidates, NumericType wanted) {
  std::vector<int> weights;
  weights.reserve(candidates.size());
  for (const Variable* candidate : candidates) weights.push_back(affinity(*candidate, wanted));
  return candidates[b.random.weighted(weights)];
}

void absorb_whole(Builder& b, const Variable& variable) {
  const Type& type = variable.type;
  if (type.is_number()) return absorb(b, variable.place);
  if (type.extents.size() == 1 && !type.record && b.trips_left() >= type.extents[0] &&
      b.random.chance(50)) {
    return emit_loop(b, number(type.extents[0]), [&](const Expr& index) {
      absorb(b, element(variable.place, index, type.number, type.range));
    });
  }
  const Expr first = number_in(b, variable);
  const Expr second = number_in(b, variable);
  absorb(b, first);
  if (second != first) absorb(b, second);
}

}  // namespace

Variable& declare(Builder& b, const std::string& stem, const Type& type, Expr initial) {
  const std::string name = b.fresh(stem);
  Variable variable = view_of(named(name, type.number, type.range), type, Space::Private);
  variable.unobserved = true;
  variable.is_volatile = !type.record && b.uses(Feature::Volatile, 25);
  const std::string qualifier = variable.is_volatile ? "volatile " : "";
  b.emit(declaration(qualifier + declarator(type, name), std::move(initial)));
  return b.add(std::move(variable));
}

Variable& declare_number(Builder& b, NumericType type) {
  const Range range = some_range(b, type.scalar);
  Expr initial = b.random.chance(50) ? convert(b, load_input(b, type), type) : expression(b, type);
  return declare(b, "v", {type, range}, fit(b, std::move(initial), range));
}

Variable& declare_accumulator(Builder& b, NumericType type) {
  const int fraction_bits = is_floating(type.scalar) ? 1 : 0;
  const Wide room = full_range(type.scalar).high >> (2 * fraction_bits);
  const bool wraps = is_unsigned(type.scalar);
  const Range range = wraps ? full_range(type.scalar) : Range::around_zero(room, fraction_bits);
  Variable& accumulator = declare(b, "sum", {type, range}, literal(type, 0));
  if (!wraps) accumulator.headroom = room;
  return accumulator;
}

Expr let(Builder& b, Expr value) {
  if (value.form == Expr::Form::Name) return value;
  Expr name = temporary(b, std::move(value));
  if (!is_literal(name)) b.add(constant_view(name));
  return name;
}

Expr temporary(Builder& b, Expr value) {
  if (value.form == Expr::Form::Name || is_literal(value)) return value;
  Expr name = named(b.fresh("t"), value.type, value.range, value.uniform);
  b.emit(declaration(declarator({value.type}, name.text), value));
  return name;
}

Variable view_of(Expr place, const Type& type, Space space) {
  place.type = type.is_number() ? type.number : kInt;
  place.range = type.is_number() ? type.range : Range{0, 1};
  place.uniform = false;
  return {.place = std::move(place), .type = type, .space = space, .unobserved = false};
}

Variable constant_view(const Expr& value) {
  return {.place = value,
          .type = {value.type, value.range},
          .writable = false,
          .uniform = value.uniform,
          .unobserved = false};
}

std::vector<Variable*> variables_where(Builder& b,
                                       const std::function<bool(const Variable&)>& test) {
  std::vector<Variable*> found;
  for (Variable& variable : b.frame().variables) {
    if (test(variable)) found.push_back(&variable);
  }
  return found;
}

bool is_freely_writable(const Variable& variable) {
  return variable.writable && !variable.headroom;
}

Expr number_in(Builder& b, const Variable& variable) {
  Expr place = variable.place;
  place.uniform = variable.uniform;
  for (const Type* type = &variable.type;;) {
    for (const int extent : type->extents) {
      place = element(std::move(place), some_index(b, extent), type->number, type->range);
    }
    if (!type->record) return place;
    const Field& field = type->record->fields[b.random.bits() % type->record->usable_fields];
    place = member(std::move(place), field);
    type = &field.type;
  }
}

std::optional<Expr> read_variable(Builder& b, NumericType preferred) {
  const bool uniform_only = b.control().uniform_only;
  // An index that reads an array needs an index itself, so that must not go on for ever.
  const bool numbers_only = b.random.chance(40);
  const std::vector<Variable*> candidates = variables_where(b, [&](const Variable& variable) {
    return (variable.uniform || !uniform_only) && (variable.type.is_number() || !numbers_only) &&
           &variable != b.control().updated;
  });
  if (candidates.empty()) return std::nullopt;
  return number_in(b, *pick_for(b, candidates, preferred));
}

std::optional<Expr> read_counter(Builder& b) {
  const bool uniform_only = b.control().uniform_only;
  const std::vector<Variable*> counters = variables_where(b, [&](const Variable& variable) {
    const Type& type = variable.type;
    return !variable.writable && (variable.uniform || !uniform_only) && type.is_number() &&
           (type.number == kInt || type.number == kUInt) && Range{0, 64}.contains(type.range);
  });
  if (counters.empty()) return std::nullopt;
  return (b.random.chance(50) ? counters.back() : b.random.pick(counters))->place;
}

void assign(Builder& b, const Expr& place, Expr value) {
  value = convert(b, std::move(value), place.type);
  b.emit(assigned(place, fit(b, std::move(value), place.range)));
}

void mix_into(Builder& b, const Expr& place, Expr value) {
  const NumericType type = place.type;
  value = convert(b, std::move(value), type);
  if (value == place) value = some_literal(b, type);
  const bool is_whole = is_integer(type.scalar) && place.range == full_range(type.scalar);
  if (is_whole && b.random.chance(is_unsigned(type.scalar) ? 25 : 75)) {
    return assign(b, place, place ^ value);
  }
  Expr old = place;
  if (is_whole && is_unsigned(type.scalar) && b.random.chance(25)) {
    old = arithmetic(b, Op::Multiply, old, literal(type, b.random.one_of({3, 5, 31, 33})));
  }
  const Op op = b.random.chance(75) ? Op::Add : Op::Subtract;
  assign(b, place, arithmetic(b, op, std::move(old), std::move(value)));
}

bool accumulate(Builder& b, Variable& accumulator, Expr value) {
  const Expr& place = accumulator.place;
  const int trips = b.control().trips;
  const Wide share = accumulator.headroom ? *accumulator.headroom / 2 / trips : 0;
  if (accumulator.headroom && share < 3) return false;
  value = convert(b, std::move(value), place.type);
  if (accumulator.headroom) {
    const Wide bound = (Wide{1} << (bit_length(share + 1) - 1)) - 1;
    value = fit(b, std::move(value), Range::around_zero(bound, place.range.fraction_bits));
    *accumulator.headroom -= value.range.magnitude() * trips;
  }
  b.emit(compound(b.random.chance(85) ? Op::Add : Op::Subtract, place, std::move(value)));
  return true;
}

void absorb(Builder& b, Expr value) {
  const std::vector<Variable*> sinks = variables_where(b, [](const Variable& variable) {
    return is_freely_writable(variable) && variable.unobserved && variable.type.is_number();
  });
  std::vector<Variable*> as_wide;
  for (Variable* sink : sinks) {
    if (sink->type.number.width == value.type.width) as_wide.push_back(sink);
  }
  const Variable* sink = pick_for(b, as_wide.empty() ? sinks : as_wide, value.type);
  mix_into(b, sink->place, std::move(value));
}

void close_scope(Builder& b, size_t keep) {
  std::deque<Variable>& variables = b.frame().variables;
  const std::vector<Variable> closed(variables.begin() + static_cast<ptrdiff_t>(keep),
                                     variables.end());
  variables.resize(keep);
  for (const Variable& variable : closed) {
    if (variable.unobserved) absorb_whole(b, variable);
  }
}

}  // namespace clhunt::generator
