// Floating arithmetic as people write it. The oracle knows its results only within a range, so they
// go straight to an output, and never into a branch, an index or the checksum.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

constexpr int kInputValues = 32;
constexpr double kLargestInputValue = 8;
// Far from overflow, which relaxed math leaves undefined.
constexpr double kLargestProduct = 1e6;

struct Rounded {
  Expr value;
  double bound = 0;  // of its magnitude
};

class RoundedWriter {
 public:
  RoundedWriter(Builder& b, NumericType type) : b_(b), type_(type), input_(add_rough_input()) {}

  Expr write() {
    for (int steps = b_.random.below(3); steps > 0; --steps) keep(formula(2));
    const int most = std::min(some_trip_limit(b_), 17);
    return most > 0 && b_.random.chance(40) ? write_loop(most) : formula(3).value;
  }

 private:
  // Values that use every bit of the mantissa.
  Buffer add_rough_input() {
    Elements contents = {type_, kInputValues};
    const bool has_signs = b_.random.chance(50);
    while (contents.lanes.size() < 13) {
      const double size = b_.random.between(100, 7900) / 997.0;
      const bool is_negative = has_signs && b_.random.chance(40);
      contents.lanes.push_back(encode_float(type_.scalar, is_negative ? -size : size));
    }
    return add_input(b_, std::move(contents), Range::around_zero(8));
  }

  Expr operation(Op op, Expr left, Expr right) const {
    Expr result = node(Expr::Form::Binary, "", {std::move(left), std::move(right)}, type_);
    result.op = op;
    return result;
  }

  Expr constant(const std::string& digits) const {
    const std::string text = type_.scalar == Scalar::Float ? digits + "f" : digits;
    return splat(named(text, {type_.scalar}, Range::around_zero(8)), type_.width);
  }

  Expr call(const char* name, std::vector<Expr> arguments) const {
    return builtin(name, std::move(arguments), type_);
  }

  const Rounded& keep(Rounded rounded) {
    rounded.value = temporary(b_, std::move(rounded.value));
    return kept_.emplace_back(std::move(rounded));
  }

  Rounded operand() {
    if (!kept_.empty() && b_.random.chance(35)) return b_.random.pick(kept_);
    if (b_.random.chance(20)) {
      return {constant(b_.random.one_of({"0.1", "0.3", "1.7", "3.14159", "0.001", "2.0", "1.0"})),
              4};
    }
    if (b_.random.chance(20)) return {expression_within(b_, type_, Range::around_zero(31, 2)), 31};
    return {element_of(b_, input_, some_index(b_, kInputValues)), kLargestInputValue};
  }

  // At least a quarter, so that it can be a divisor or have a root.
  Expr positive(const Rounded& any) {
    const Expr least = constant(b_.random.one_of({"0.3", "1.0", "1.1"}));
    return operation(Op::Add, call("fabs", {any.value}), least);
  }

  Expr loaded() { return temporary(b_, element_of(b_, input_, some_index(b_, kInputValues))); }

  Rounded complex_product(const Expr& x, const Expr& y) const {
    const auto product = [&](int of_x, int of_y) {
      return operation(Op::Multiply, swizzle(x, {of_x}), swizzle(y, {of_y}));
    };
    const Expr real = operation(Op::Subtract, product(0, 0), product(1, 1));
    const Expr imaginary = operation(Op::Add, product(0, 1), product(1, 0));
    return {node(Expr::Form::VectorLiteral, name_of(type_), {real, imaginary}, type_),
            2 * kLargestInputValue * kLargestInputValue};
  }

  // Formulas that an optimiser knows, and regroups if it may. Only inputs are compared, since they
  // are exact.
  Rounded idiom() {
    const Expr x = loaded();
    const Expr y = loaded();
    const auto plus = [&](Expr a, Expr b) {
      return operation(Op::Add, std::move(a), std::move(b));
    };
    const auto minus = [&](Expr a, Expr b) {
      return operation(Op::Subtract, std::move(a), std::move(b));
    };
    const auto times = [&](Expr a, Expr b) {
      return operation(Op::Multiply, std::move(a), std::move(b));
    };
    const auto over = [&](Expr a, Expr b) {
      return operation(Op::Divide, std::move(a), std::move(b));
    };
    const Expr one = constant("1.0");
    const Expr some = constant(b_.random.one_of({"0.3", "2.0", "1.7"}));
    constexpr double kBound = 64 * kLargestInputValue;
    if (type_.width == 2 && b_.random.chance(40)) return complex_product(x, y);
    switch (b_.random.below(12)) {
      case 0: return {plus(times(x, y), times(x, some)), kBound};
      case 1: return {times(times(x, x), times(x, x)), kBound * kLargestInputValue};
      case 2: return {plus(times(minus(one, x), y), times(x, some)), kBound};
      case 3: return {minus(plus(times(x, some), y), minus(x, plus(y, one))), kBound};
      case 4:
        return {plus(plus(times(x, x), times(times(constant("2.0"), x), y)), times(y, y)), kBound};
      case 5: return {over(x, call("sqrt", {positive({y})})), kBound};
      case 6: {
        const Expr divisor = temporary(b_, positive({y}));
        return {plus(times(over(x, divisor), some), over(some, divisor)), kBound};
      }
      case 7: return {call("fmin", {call("fmax", {times(x, y), constant("0.0")}), some}), 2};
      case 8: return {call(b_.random.one_of({"exp", "exp2"}), {call("fmin", {x, some})}), 8};
      case 9:
        return {call("pow", {positive({x}), b_.random.chance(50) ? some : constant("0.5")}),
                kBound};
      default: {
        const Expr other = b_.random.chance(50) ? y : some;
        Expr test =
            operation(b_.random.one_of({Op::Less, Op::Greater, Op::GreaterEqual}), x, other);
        test.type = truth_type(type_);
        return {node(Expr::Form::Conditional, "", {test, x, other}, type_), kLargestInputValue};
      }
    }
  }

  Rounded formula(int depth) {
    if (depth == 0 || b_.random.chance(10)) return operand();
    if (b_.random.chance(25)) return idiom();
    const Rounded x = formula(depth - 1);
    const int form = b_.random.below(12);
    if (form == 0) return {call("sqrt", {positive(x)}), x.bound + 2};
    const Rounded y = formula(b_.random.below(depth));
    const double product = x.bound * y.bound;
    if (form == 1) return {operation(Op::Divide, x.value, positive(y)), 4 * x.bound};
    if (form == 2) {
      return {call(b_.random.one_of({"fmin", "fmax"}), {x.value, y.value}),
              std::max(x.bound, y.bound)};
    }
    if (form == 3 && product < kLargestProduct) {
      const bool may_mad = type_.scalar == Scalar::Float && b_.random.chance(50);
      const Rounded z = operand();
      return {call(may_mad ? "mad" : "fma", {x.value, y.value, z.value}), product + z.bound};
    }
    if (form < 8 && product < kLargestProduct) {
      return {operation(Op::Multiply, x.value, y.value), product};
    }
    const Op op = b_.random.chance(65) ? Op::Add : Op::Subtract;
    return {operation(op, x.value, y.value), x.bound + y.bound};
  }

  // A sum, or a filter that lets the old value fade.
  Expr write_loop(int most) {
    Expr total = named(b_.fresh("sum"), type_, input_.range);
    b_.emit(declaration(declarator({type_}, total.text), operand().value));
    emit_loop(b_, some_trip_count(b_, most), [&](const Expr& index) {
      const Expr next = element_of(b_, input_, index);
      const Expr term = operation(b_.random.one_of({Op::Multiply, Op::Multiply, Op::Add}), next,
                                  formula(b_.random.below(2)).value);
      const Expr old =
          b_.random.chance(35) ? operation(Op::Multiply, total, constant("0.9")) : total;
      b_.emit(assigned(total, operation(Op::Add, old, term)));
    });
    return total;
  }

  Builder& b_;
  NumericType type_;
  Buffer input_;
  std::vector<Rounded> kept_;
};

}  // namespace

bool rounded_arithmetic(Builder& b) {
  NumericType type = some_type(b);
  if (type.scalar != Scalar::Double) type.scalar = Scalar::Float;
  if (!b.can_add_parameter() || (type.scalar == Scalar::Float && !b.plan.has(Feature::Float))) {
    return false;
  }
  // It holds to the end of the program, so that other kernels there may contract too, as they
  // may anyway.
  if (b.random.chance(10))
    b.program.globals.push_back(Statement{Statement::Form::Line, "#pragma OPENCL FP_CONTRACT ON"});
  const Expr result = RoundedWriter(b, type).write();
  const Buffer output = add_output(b, type, b.plan.geometry.items(), full_range(type.scalar));
  b.emit(node(Expr::Form::Assignment, "", {element_of(b, output, global_id(b)), result}));
  return true;
}

}  // namespace clhunt::generator
