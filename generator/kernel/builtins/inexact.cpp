#include "generator/kernel/builtins/builtins.hpp"
#include "generator/kernel/builtins/probes.hpp"
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

constexpr size_t kMostParametersBeforeInexact = 12;

// The calls on `type` that have an error bound, whatever their arguments.
std::vector<ProbeCall> inexact_calls(NumericType type) {
  std::vector<ProbeCall> calls;
  for (const ProbeGroup& group : function_probes()) {
    for (const Probe& probe : group) {
      if (probe.builtin->domain != oracle::Domain::Total ||
          precision(*probe.builtin, type.scalar) != oracle::Precision::Bounded) {
        continue;
      }
      for (const oracle::Overload& overload : probe.overloads) {
        if (overload.parameters[0] == type && !overload.second_result) {
          calls.push_back({&probe, &overload});
        }
      }
    }
  }
  return calls;
}

// Small enough that most results are neither infinite nor NaN.
Expr inexact_argument(Builder& b, NumericType type) {
  if (is_integer(type.scalar)) return expression_within(b, type, {-4, 3});
  Expr value = expression(b, type);
  const int fraction_bits = bit_length(value.range.magnitude()) - b.random.below(4);
  if (fraction_bits <= 0 || fraction_bits > 10 || b.random.chance(25)) return value;
  Expr scaled =
      node(Expr::Form::Binary, "", {value, literal({type.scalar}, 1, fraction_bits)}, type);
  scaled.op = Op::Multiply;
  return scaled;
}

}  // namespace

bool store_inexact_builtin(Builder& b) {
  const NumericType type = some_type(b);
  // The math options loosen the error bounds, and forbid the infinities and NaNs that may result.
  if (!is_floating(type.scalar) || b.plan.has(Feature::MathOptions) ||
      b.parameters.size() >= kMostParametersBeforeInexact) {
    return false;
  }
  const auto [probe, overload] = b.random.pick(inexact_calls(type));
  std::vector<Expr> arguments;
  arguments.reserve(overload->parameters.size());
  for (const NumericType parameter : overload->parameters) {
    arguments.push_back(inexact_argument(b, parameter));
  }
  const Expr result = builtin(probe->stem, std::move(arguments), overload->result);
  const Buffer output = add_output(b, result.type, b.plan.geometry.items(), result.range);
  b.emit(node(Expr::Form::Assignment, "", {element_of(b, output, global_id(b)), result}));
  return true;
}

}  // namespace clhunt::generator
