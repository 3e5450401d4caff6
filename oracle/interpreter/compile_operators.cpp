#include "oracle/interpreter/compiler.hpp"
#include "syntax/walk.hpp"

namespace clhunt::oracle::interpreter {
namespace {

BinaryOp binary_op_of(Operator operation) {
  switch (operation) {
    case Operator::Subtract:
    case Operator::PreDecrement:
    case Operator::PostDecrement: return BinaryOp::Subtract;
    case Operator::Multiply: return BinaryOp::Multiply;
    case Operator::Divide: return BinaryOp::Divide;
    case Operator::Remainder: return BinaryOp::Remainder;
    case Operator::ShiftLeft: return BinaryOp::ShiftLeft;
    case Operator::ShiftRight: return BinaryOp::ShiftRight;
    case Operator::And: return BinaryOp::And;
    case Operator::Or: return BinaryOp::Or;
    case Operator::Xor: return BinaryOp::Xor;
    default: return BinaryOp::Add;
  }
}

// GNU C counts a pointer to void in bytes.
uint64_t element_size(const Tree& tree, const Type& pointer) {
  const Type& element = tree[pointer.element];
  return element.kind == TypeKind::Void ? 1 : element.size;
}

}  // namespace

std::optional<Comparison> comparison_of(Operator operation) {
  switch (operation) {
    case Operator::Less: return Comparison::Less;
    case Operator::Greater: return Comparison::Greater;
    case Operator::LessEqual: return Comparison::LessEqual;
    case Operator::GreaterEqual: return Comparison::GreaterEqual;
    case Operator::Equal: return Comparison::Equal;
    case Operator::NotEqual: return Comparison::NotEqual;
    default: return std::nullopt;
  }
}

Register Compiler::unary(const Expr& expression) {
  const ExprId inner = expression.operands[0];
  const NumericType shape = shape_of(tree_[expression.type]);
  switch (expression.op) {
    case Operator::Plus:
    case Operator::Dereference: return value(inner);  // of a pointer to void
    case Operator::Negate: return negate(value(inner), shape);
    case Operator::Complement:
      return code_.produce({.run = op::unary,
                            .a = value(inner),
                            .type = shape.scalar,
                            .width = lanes_in(shape),
                            .variant = static_cast<uint8_t>(UnaryOp::Complement)});
    case Operator::Not:
      return compare_with_zero(Comparison::Equal, {value(inner), &tree_.type_of(inner)});
    case Operator::AddressOf: return address_of(locate(inner, true));
    default:
      return increment(expression, expression.op == Operator::PostIncrement ||
                                       expression.op == Operator::PostDecrement);
  }
}

Register Compiler::negate(Register operand, NumericType shape) {
  return code_.produce({.run = op::unary,
                        .a = operand,
                        .type = shape.scalar,
                        .width = lanes_in(shape),
                        .variant = static_cast<uint8_t>(UnaryOp::Negate)});
}

Register Compiler::increment(const Expr& expression, bool gives_old_value) {
  const Type& type = tree_[expression.type];
  const NumericType shape = shape_of(type);
  const Location location = locate(expression.operands[0]);
  Register old = read(location);
  if (gives_old_value) old = code_.produce({.run = op::move, .a = old, .width = lanes_in(shape)});
  const Register updated = write(location, update(expression, old, code_.constant(Lane::exact(1)),
                                                  {Scalar::Int, 1}, promoted(shape)));
  return gives_old_value ? old : updated;
}

Register Compiler::binary(const Expr& expression) {
  const std::span<const ExprId> operands = expression.operands;
  if (expression.op == Operator::Comma) {
    discard(operands[0]);
    return value(operands[1]);
  }
  if (expression.op == Operator::LogicalAnd || expression.op == Operator::LogicalOr) {
    return logical(expression);
  }
  if (const auto sum = contracted_sum(expression)) return *sum;

  const std::vector<Register> sides = values(operands);
  const Type& left = tree_.type_of(operands[0]);
  const Type& right = tree_.type_of(operands[1]);
  const bool left_is_pointer = left.kind == TypeKind::Pointer;
  if (const auto comparison = comparison_of(expression.op)) {
    return code_.produce({.run = left_is_pointer ? op::compare_pointers : op::compare,
                          .a = sides[0],
                          .b = sides[1],
                          .type = shape_of(left).scalar,
                          .width = lanes_in(shape_of(left)),
                          .variant = static_cast<uint8_t>(*comparison)});
  }
  const NumericType shape = shape_of(tree_[expression.type]);
  if (left_is_pointer && right.kind == TypeKind::Pointer) {
    return code_.produce({.run = op::pointer_difference,
                          .a = sides[0],
                          .b = sides[1],
                          .type = shape.scalar,
                          .immediate = element_size(tree_, left)});
  }
  if (right.kind == TypeKind::Pointer) {
    return offset_pointer({sides[1], &right}, sides[0], shape_of(left).scalar, false);
  }
  return update(expression, coerce(sides[0], shape_of(left), shape), sides[1], shape_of(right),
                shape);
}

Register Compiler::logical(const Expr& expression) {
  const NumericType shape = shape_of(tree_[expression.type]);
  const bool is_or = expression.op == Operator::LogicalOr;
  const auto truth = [&](Register operand, size_t side) {
    return compare_with_zero(Comparison::NotEqual,
                             {operand, &tree_.type_of(expression.operands[side])});
  };
  if (shape.width > 1) {
    const std::vector<Register> sides = values(expression.operands);
    const Register left = truth(sides[0], 0);
    return arithmetic(is_or ? BinaryOp::Or : BinaryOp::And, shape, left, truth(sides[1], 1), false);
  }
  const Register result = code_.typed(tree_[expression.type]);
  const Label end = code_.new_label();
  code_.assign(result, code_.constant(Lane::exact(is_or ? 1 : 0)), 1);
  branch(expression.operands[0], is_or, end);
  code_.assign(result, truth(value(expression.operands[1]), 1), 1);
  code_.bind(end);
  return result;
}

// a * b + c as one operation allows just the fused and the unfused result, which is tighter than
// the sum of a product that is rounded both ways.
std::optional<Register> Compiler::contracted_sum(const Expr& sum) {
  const Type& type = tree_[sum.type];
  if ((sum.op != Operator::Add && sum.op != Operator::Subtract) || type.kind != TypeKind::Numeric ||
      !is_floating(type.numeric.scalar) || !sum.may_contract) {
    return std::nullopt;
  }
  for (const size_t side : {0, 1}) {
    const ExprId id = without_brackets(tree_, sum.operands[side]);
    const Expr& product = tree_[id];
    if (product.kind != ExprKind::Binary || product.op != Operator::Multiply) continue;
    Register a = 0;
    Register b = 0;
    Register c = 0;
    in_open_order(2, [&](size_t operand) {
      if (operand != side) {
        c = value(sum.operands[operand]);
        return;
      }
      const std::vector<Register> factors = values(product.operands);
      a = factors[0];
      b = factors[1];
    });
    if (options_.trace) trace(id, arithmetic(BinaryOp::Multiply, type.numeric, a, b, true));
    Register& negated = side == 0 ? c : a;
    if (sum.op == Operator::Subtract) negated = negate(negated, type.numeric);
    return code_.produce({.run = op::multiply_add,
                          .a = a,
                          .b = b,
                          .c = c,
                          .type = type.numeric.scalar,
                          .width = lanes_in(type.numeric)});
  }
  return std::nullopt;
}

Register Compiler::assignment(const Expr& expression) {
  const ExprId source = expression.operands[1];
  const bool is_compound = expression.op != Operator::None;
  Location location;
  Register amount = 0;
  Register old = 0;
  in_open_order(2, [&](size_t turn) {
    if (turn == 0) {
      amount = value(source);
    } else {
      location = locate(expression.operands[0]);
      if (is_compound) old = read(location);
    }
  });
  if (!is_compound) return write(location, amount);
  return write(location, update(expression, old, amount, shape_of(tree_.type_of(source)),
                                shape_of(tree_[expression.computation])));
}

// `old` op `amount`, worked out in `computation`. `old` and the result have the expression's type.
Register Compiler::update(const Expr& expression, Register old, Register amount,
                          NumericType amount_shape, NumericType computation) {
  const Type& type = tree_[expression.type];
  const BinaryOp operation = binary_op_of(expression.op);
  if (type.kind == TypeKind::Pointer) {
    return offset_pointer({old, &type}, amount, amount_shape.scalar,
                          operation == BinaryOp::Subtract);
  }
  const bool is_shift = operation == BinaryOp::ShiftLeft || operation == BinaryOp::ShiftRight;
  const Register right =
      coerce(amount, amount_shape,
             {is_shift ? amount_shape.scalar : computation.scalar, computation.width});
  const Register result = arithmetic(operation, computation, coerce(old, type.numeric, computation),
                                     right, expression.may_contract);
  if (type.kind != TypeKind::Bool) return coerce(result, computation, type.numeric);
  const Type wide = {.kind = TypeKind::Numeric, .numeric = computation};
  return compare_with_zero(Comparison::NotEqual, {result, &wide});
}

Register Compiler::arithmetic(BinaryOp operation, NumericType shape, Register left, Register right,
                              bool may_contract) {
  return code_.produce({.run = op::binary_for(operation, shape),
                        .a = left,
                        .b = right,
                        .type = shape.scalar,
                        .width = lanes_in(shape),
                        .variant = static_cast<uint8_t>(operation),
                        .flag = may_contract || options_.always_contract});
}

Register Compiler::offset_pointer(Operand pointer, Register count, Scalar count_type,
                                  bool backwards, uint64_t limit) {
  return code_.produce({.run = op::advance,
                        .a = pointer.where,
                        .b = count,
                        .c = limit > UINT32_MAX ? 0 : static_cast<uint32_t>(limit),
                        .type = count_type,
                        .flag = backwards,
                        .immediate = element_size(tree_, *pointer.type)});
}

}  // namespace clhunt::oracle::interpreter
