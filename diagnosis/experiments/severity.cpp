// What the conformance suite, OpenCL-CTS, accepts although the specification forbids it.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "diagnosis/experiments/reading.hpp"
#include "oracle/builtins/pure/definition.hpp"
#include "oracle/oracle.hpp"
#include "syntax/walk.hpp"
#include "testcase/case_text.hpp"
#include "testcase/options.hpp"

namespace clhunt::diagnosis {
namespace {

using runner::Mismatch;

// A kernel that takes longer is not judged a second time, and stays serious.
constexpr uint64_t kMostStepsForASign = 1'000'000;

// The suite compares the results of these as numbers. Conversions, loads, stores, `select` and
// `shuffle` it compares bit by bit.
bool is_compared_as_number(const syntax::Tree& tree, const syntax::Expr& expression) {
  using enum syntax::Operator;
  using enum oracle::Family;
  if (expression.operands.empty()) return false;
  const syntax::ExprId first = expression.operands.front();
  if (!is_floating(tree.type_of(first).numeric.scalar)) return false;
  if (const oracle::Builtin* builtin = builtin_called(tree, expression))
    return is_among(builtin->family, {Math, Common, Geometric});
  return is_among(expression.op, {Add, Subtract, Multiply, Divide}) ||
         (expression.op == Negate && !is_made_of_literals(tree, first));
}

// The suite's Ulp_Error. At a power of two it takes the smaller of the two steps.
double error_in_ulps(Scalar scalar, double actual, double reference) {
  if (!std::isfinite(reference)) return actual == reference ? 0 : std::fabs(actual - reference);
  const uint64_t magnitude = encode_float(scalar, std::fabs(reference));
  const uint64_t neighbour = magnitude == 0 ? 1 : magnitude - 1;
  return std::fabs((actual - reference) / (std::fabs(reference) - decode_float(scalar, neighbour)));
}

class Tolerance {
 public:
  explicit Tolerance(Reading& reading)
      : reading_(reading), is_straight_(is_straight_line(reading.tree, reading.kernel)) {
    const syntax::Tree& tree = reading.tree;
    syntax::for_each_reachable_expr(tree, reading.kernel, [&](const syntax::Expr& each) {
      does_arithmetic_ = does_arithmetic_ || is_compared_as_number(tree, each);
      calls_signbit_ = calls_signbit_ || each.text == "signbit";
    });
    if (!reading.call) return;
    const syntax::Expr& call = tree[reading.call->expression];
    builtin_ = builtin_called(tree, call);
    does_arithmetic_ =
        does_arithmetic_ && (call.text == "signbit" || is_compared_as_number(tree, call));
  }

  bool accepts(const Mismatch& wrong) {
    if (wrong.argument.empty() || !does_arithmetic_) return false;
    if (is_sign_of_zero(wrong)) return true;
    if (builtin_ == nullptr) return false;
    const std::optional<TracedLane> traced = reading_.trace(wrong);
    return traced && (is_within_bound(wrong, *traced) || is_left_out(*traced));
  }

 private:
  bool is_sign_of_zero(const Mismatch& wrong) {
    const uint64_t bits = wrong.actual_bits;
    const uint64_t sign = sign_bit(wrong.scalar);
    // A store that was lost to faulty control flow can look the same.
    const Elements* before = memory_of(*find_argument(reading_.run, wrong.argument));
    if (!is_straight_ && before->lane(wrong.lane) == bits) return false;
    const bool is_other_zero =
        (bits & ~sign) == 0 && admits(wrong.allowed, wrong.scalar, bits ^ sign);
    if (is_floating(wrong.scalar)) return is_other_zero;
    if (!wrong.allowed.is_exact()) return false;
    const bool is_other_truth =
        calls_signbit_ && (bits & wrong.allowed.low) == 0 &&
        is_among(bits | wrong.allowed.low, {uint64_t{1}, bit_mask(wrong.scalar)});
    return (is_other_zero || is_other_truth) && hangs_on_sign_of_zero(wrong);
  }

  // For an integer: the oracle leaves it open once zeros have no sign.
  bool hangs_on_sign_of_zero(const Mismatch& wrong) {
    const auto allows_it = [&](const std::vector<Expectation>& output) {
      const auto buffer = std::ranges::find(output, wrong.argument, &Expectation::name);
      return buffer != output.end() &&
             admits(buffer->lane(wrong.lane), wrong.scalar, wrong.actual_bits);
    };
    if (!without_signs_) {
      KernelRun run = reading_.run;
      testcase::append_option(run.options, "-cl-no-signed-zeros");
      without_signs_ = oracle::judge(reading_.tree, run, reading_.device,
                                     {.steps = kMostStepsForASign, .may_sample = false})
                           .expectations;
    }
    return allows_it(*without_signs_);
  }

  // The suite knows no prescribed values: it holds tanh(INFINITY) to the bound of any other tanh.
  bool is_within_bound(const Mismatch& wrong, const TracedLane& traced) const {
    const Allowed& allowed = wrong.allowed;
    const bool is_one_value = allowed.kind != Allowed::Kind::Nan && allowed.low == allowed.high;
    const bool must_round =
        builtin_->name == "sqrt" &&
        oracle::float_rules(reading_.device, reading_.run.options).rounded_divide_sqrt;
    if (builtin_->family != oracle::Family::Math || !is_floating(traced.scalar) || !is_one_value ||
        must_round)
      return false;
    return error_in_ulps(traced.scalar, decode_float(traced.scalar, wrong.actual_bits),
                         decode_float(traced.scalar, allowed.low)) <=
           builtin_->definition->accuracy.ulps(traced.scalar);
  }

  bool is_left_out(const TracedLane& traced) const {
    const auto holds = [&](size_t operand, auto is_special) {
      const TracedOperand& values = traced.operands.at(operand);
      return is_floating(values.scalar) && std::ranges::any_of(values.lanes, [&](uint64_t bits) {
               return is_special(decode_float(values.scalar, bits));
             });
    };
    const auto is_not_finite = [](double value) { return !std::isfinite(value); };
    const auto is_not_a_number = [](double value) { return std::isnan(value); };
    if (builtin_->name == "fract") return traced.scalar == Scalar::Half && holds(0, is_not_finite);
    if (builtin_->name == "remquo") {
      return traced.is_second_result && (holds(0, is_not_finite) || holds(1, is_not_a_number) ||
                                         holds(1, [](double value) { return value == 0; }));
    }
    // The common functions get only finite numbers, and a geometric one may give anything for NaN.
    if (builtin_->family == oracle::Family::Math) return false;
    for (size_t operand = 0; operand < traced.operands.size(); ++operand) {
      if (holds(operand, is_not_a_number)) return true;
    }
    return false;
  }

  Reading& reading_;
  const oracle::Builtin* builtin_ = nullptr;  // of a single call
  bool is_straight_;
  bool does_arithmetic_ = false;
  bool calls_signbit_ = false;
  std::optional<std::vector<Expectation>> without_signs_;
};

Mismatch spelled_out(Mismatch wrong, int width) {
  wrong.place = fmt::format("{}[{}]", wrong.argument, wrong.lane / width);
  if (width > 1) wrong.place += fmt::format(".s{:x}", wrong.lane % width);
  wrong.expected = testcase::format_allowed(wrong.scalar, wrong.allowed);
  wrong.actual = testcase::format_lane(wrong.scalar, wrong.actual_bits);
  return wrong;
}

}  // namespace

std::optional<Mismatch> first_serious_lane(Reading& reading, const runner::Result& result) {
  Tolerance tolerance(reading);
  for (const Mismatch& wrong : result.mismatches) {
    if (!tolerance.accepts(wrong)) return wrong;
  }
  if (result.mismatch_count == result.mismatches.size()) return std::nullopt;

  size_t accepted = 0;
  for (const Output& output : result.outputs) {
    const Expectation* expected = find_expectation(reading.run, output.name);
    if (expected == nullptr || expected->lanes.empty()) continue;
    const auto [scalar, width] = output.data.type;
    for (size_t lane = 0; lane < output.data.lane_count(); ++lane) {
      const uint64_t bits = output.data.lane(lane) & bit_mask(scalar);
      if (admits(expected->lane(lane), scalar, bits)) continue;
      const Mismatch wrong{.argument = output.name,
                           .lane = lane,
                           .actual_bits = bits,
                           .allowed = expected->lane(lane),
                           .scalar = scalar};
      if (!tolerance.accepts(wrong)) return spelled_out(wrong, width);
      ++accepted;
    }
  }
  return accepted == result.mismatch_count ? std::nullopt
                                           : std::optional(result.mismatches.front());
}

}  // namespace clhunt::diagnosis
