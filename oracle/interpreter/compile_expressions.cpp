#include "oracle/interpreter/compiler.hpp"
#include "syntax/walk.hpp"

namespace clhunt::oracle::interpreter {
namespace {

bool is_number(const Type& type) {
  return type.kind == TypeKind::Numeric || type.kind == TypeKind::Bool;
}

// Whether an object of type `outer` holds the struct or union `inner` at its very start.
bool starts_with_record(const Tree& tree, const Type& outer, DeclId inner) {
  if (outer.kind == TypeKind::Array) return starts_with_record(tree, tree[outer.element], inner);
  if (outer.kind != TypeKind::Record) return false;
  return outer.record == inner ||
         std::ranges::any_of(tree[outer.record].members, [&](DeclId field) {
           return tree[field].offset == 0 && starts_with_record(tree, tree.type_of(field), inner);
         });
}

// Compilers assume that fields of different structs do not alias, but memory knows only scalars.
bool are_unrelated_records(const Tree& tree, const Type& a, const Type& b) {
  return a.kind == TypeKind::Record && b.kind == TypeKind::Record && a.size != 0 && b.size != 0 &&
         !starts_with_record(tree, a, b.record) && !starts_with_record(tree, b, a.record);
}

}  // namespace

Register Compiler::value(ExprId id) {
  const AtPlace at(*this, tree_[id].place);
  const Type& type = tree_.type_of(id);
  if (type.kind == TypeKind::Unsupported) return unsupported("the type " + type.spelling);
  if (tree_[id].is_lvalue) return read(locate(id));
  const Register result = value_proper(id);
  if (options_.trace && is_number(type)) trace(id, result);
  return result;
}

void Compiler::trace(ExprId id, Register result) {
  code_.emit({.run = op::trace_value,
              .a = result,
              .width = lanes_in(tree_.type_of(id).numeric),
              .immediate = static_cast<uint64_t>(id)});
}

Register Compiler::value_proper(ExprId id) {
  const Expr& expression = tree_[id];
  const Type& type = tree_.type_of(id);
  switch (expression.kind) {
    case ExprKind::Literal:
    case ExprKind::Layout:
      return code_.constant(Lane::exact(expression.bits & bit_mask(shape_of(type).scalar)));
    case ExprKind::Name:
      if (tree_[expression.decl].kind != DeclKind::Enumerator) return read(locate(id));
      return enumerator(expression.decl);
    case ExprKind::Paren: return value(expression.operands[0]);
    case ExprKind::Unary: return unary(expression);
    case ExprKind::Binary: return binary(expression);
    case ExprKind::Assign: return assignment(expression);
    case ExprKind::Conditional: return conditional(expression);
    case ExprKind::Cast: return cast(expression);
    case ExprKind::Call: return call(expression);
    case ExprKind::BuiltinCall: return builtin_call(expression, true);
    case ExprKind::VectorLiteral: return vector_literal(expression);
    case ExprKind::Statements: return statement_expression(expression);
    case ExprKind::String:
    case ExprKind::Index:
    case ExprKind::Member:
    case ExprKind::Swizzle:
    case ExprKind::CompoundLiteral: return read(locate(id));
    case ExprKind::InitList:  // the braces of a scalar
    case ExprKind::Zero:
      if (!expression.operands.empty()) return value(expression.operands[0]);
      return code_.constant(Lane{}, shape_of(type).width);
    case ExprKind::Unsupported: break;
  }
  return unsupported(expression.text);
}

std::vector<Register> Compiler::values(std::span<const ExprId> ids) {
  std::vector<Register> result(ids.size());
  in_open_order(ids.size(), [&](size_t i) { result[i] = value(ids[i]); });
  return result;
}

void Compiler::discard(ExprId id) {
  const Expr& expression = tree_[id];
  const AtPlace at(*this, expression.place);
  if (!options_.trace && expression.kind == ExprKind::BuiltinCall) {
    builtin_call(expression, false);
  } else if (!options_.trace && (expression.op == Operator::PostIncrement ||
                                 expression.op == Operator::PostDecrement)) {
    increment(expression, false);
  } else {
    value(id);
  }
}

// A comparison or a logical operator jumps without working out a value, so a trace notes that on
// each way out.
void Compiler::branch(ExprId condition, bool when, Label target) {
  const Operator top = tree_[without_brackets(tree_, condition)].op;
  const bool is_truth =
      top == Operator::Not || (top >= Operator::Less && top <= Operator::LogicalOr);
  if (!options_.trace) return branch_proper(condition, when, target);
  if (!is_truth) return branch_on_value(condition, when, target);
  const Label taken = code_.new_label();
  const Label end = code_.new_label();
  branch_proper(condition, when, taken);
  trace(condition, code_.constant(Lane::exact(when ? 0 : 1)));
  code_.jump({.run = op::jump}, end);
  code_.bind(taken);
  trace(condition, code_.constant(Lane::exact(when ? 1 : 0)));
  code_.jump({.run = op::jump}, target);
  code_.bind(end);
}

void Compiler::branch_proper(ExprId condition, bool when, Label target) {
  const Expr& expression = tree_[condition];
  const AtPlace at(*this, expression.place);
  const std::span<const ExprId> operands = expression.operands;
  const Operator shortcut = expression.op;
  if (expression.kind == ExprKind::Paren) return branch(operands[0], when, target);
  if (shortcut == Operator::Not) return branch(operands[0], !when, target);
  if (shortcut == Operator::LogicalAnd || shortcut == Operator::LogicalOr) {
    const bool decisive = shortcut == Operator::LogicalOr;
    const Label end = code_.new_label();
    branch(operands[0], decisive, decisive == when ? target : end);
    branch(operands[1], when, target);
    return code_.bind(end);
  }
  if (const auto comparison = comparison_of(shortcut)) {
    const Type& type = tree_.type_of(operands[0]);
    if (is_number(type) && is_integer(type.numeric.scalar)) {
      const std::vector<Register> sides = values(operands);
      return jump_if(when ? *comparison : opposite(*comparison), type.numeric.scalar, sides[0],
                     sides[1], target);
    }
  }
  branch_on_value(condition, when, target);
}

void Compiler::branch_on_value(ExprId condition, bool when, Label target) {
  const AtPlace at(*this, tree_[condition].place);
  const Type& type = tree_.type_of(condition);
  Register tested = value(condition);
  if (type.kind == TypeKind::Pointer)
    tested = compare_with_zero(Comparison::NotEqual, {tested, &type});
  jump_if(when ? Comparison::NotEqual : Comparison::Equal, shape_of(type).scalar, tested,
          code_.constant(Lane{}), target);
}

void Compiler::jump_if(Comparison comparison, Scalar type, Register a, Register b, Label target) {
  code_.jump({.run = op::jump_if_for(comparison, type),
              .a = a,
              .b = b,
              .type = type,
              .variant = static_cast<uint8_t>(comparison)},
             target);
}

// An enumerator counts up from the last one that has a value written.
Register Compiler::enumerator(DeclId id) {
  const std::vector<DeclId>& siblings = tree_[tree_[id].parent].members;
  const NumericType shape = shape_of(tree_.type_of(id));
  auto anchor = std::ranges::find(siblings, id);
  uint64_t distance = 0;
  for (; tree_[*anchor].initializer == ExprId::None; --anchor, ++distance) {
    if (anchor == siblings.begin()) return code_.constant(Lane::exact(distance));
  }
  const ExprId written = tree_[*anchor].initializer;
  const Register start = coerce(value(written), shape_of(tree_.type_of(written)), shape);
  if (distance == 0) return start;
  return arithmetic(BinaryOp::Add, shape, start, code_.constant(Lane::exact(distance)), false);
}

Register Compiler::cast(const Expr& expression) {
  const ExprId inner = expression.operands[0];
  const Type& from = tree_.type_of(inner);
  const Type& to = tree_[expression.type];
  const NumericType source = shape_of(from);
  const NumericType target = shape_of(to);
  if (expression.cast == CastKind::Decay) return address_of(locate(inner));
  if (expression.cast == CastKind::Null) return code_.constant(Lane{});
  const Register operand = value(inner);
  switch (expression.cast) {
    case CastKind::Convert:
    case CastKind::Splat: return coerce(operand, source, target);
    case CastKind::ToBool: return compare_with_zero(Comparison::NotEqual, {operand, &from});
    case CastKind::BoolToMask:
      return negate(coerce(operand, source, target), {unsigned_of(target.scalar), 1});
    case CastKind::Reinterpret:
      if (!is_number(from) || !is_number(to)) return unsupported("as_type of " + from.spelling);
      if (source.width == target.width) return operand;
      return code_.produce({.run = op::reinterpret,
                            .a = operand,
                            .b = lanes_in(source),
                            .type = target.scalar,
                            .width = lanes_in(target),
                            .variant = static_cast<uint8_t>(source.scalar)});
    case CastKind::Pointer:
      if (are_unrelated_records(tree_, tree_[from.element], tree_[to.element])) {
        return unsupported("a cast between pointers to unrelated structs, which may not alias");
      }
      if (const AddressSpace space = tree_[to.element].space;
          space != AddressSpace::Generic && space != tree_[from.element].space) {
        code_.emit({.run = op::check_space, .a = operand, .variant = static_cast<uint8_t>(space)});
      }
      return operand;
    case CastKind::IntegerToPointer:
    case CastKind::PointerToInteger: return code_.produce({.run = op::cast_address, .a = operand});
    default: return operand;
  }
}

Register Compiler::conditional(const Expr& expression) {
  const NumericType shape = shape_of(tree_[expression.type]);
  if (tree_.type_of(expression.operands[0]).is_vector()) {
    const std::vector<Register> parts = values(expression.operands);
    const auto arm = [&](size_t i) {
      return coerce(parts[i], shape_of(tree_.type_of(expression.operands[i])), shape);
    };
    return code_.produce({.run = op::select,
                          .a = arm(1),
                          .b = arm(2),
                          .c = parts[0],
                          .type = shape.scalar,
                          .width = lanes_in(shape)});
  }
  const Register result = code_.typed(tree_[expression.type]);
  const Label otherwise = code_.new_label();
  const Label end = code_.new_label();
  const auto arm = [&](ExprId id) {
    const Register chosen = value(id);
    if (tree_[expression.type].kind != TypeKind::Void) code_.assign(result, chosen, shape.width);
  };
  branch(expression.operands[0], false, otherwise);
  arm(expression.operands[1]);
  code_.jump({.run = op::jump}, end);
  code_.bind(otherwise);
  arm(expression.operands[2]);
  code_.bind(end);
  return result;
}

Register Compiler::vector_literal(const Expr& expression) {
  const NumericType shape = tree_[expression.type].numeric;
  const std::vector<Register> parts = values(expression.operands);
  const Register result = code_.temporary(shape.width);
  int filled = 0;
  const auto append = [&](Register part, int width) {
    width = std::min(width, shape.width - filled);
    if (width == 0) return;
    code_.emit({.run = op::move,
                .result = result + filled,
                .a = part,
                .width = static_cast<uint8_t>(width)});
    filled += width;
  };
  for (size_t i = 0; i < parts.size(); ++i) {
    append(parts[i], shape_of(tree_.type_of(expression.operands[i])).width);
  }
  append(code_.constant(Lane{}, shape.width), shape.width);
  return result;
}

// Converts a scalar, and spreads it over the target's lanes. A vector stays as it is.
Register Compiler::coerce(Register from, NumericType shape, NumericType target) {
  if (shape.width != 1) return from;
  const bool integers = is_integer(shape.scalar) && is_integer(target.scalar);
  if (const auto bits = code_.constant_bits(from);
      bits && (integers || shape.scalar == target.scalar)) {
    const Lane lane = Lane::exact(*bits);
    return code_.constant(integers ? oracle::cast(shape.scalar, target.scalar, lane, {}) : lane,
                          target.width);
  }
  if (integers ? byte_size(shape.scalar) != byte_size(target.scalar)
               : shape.scalar != target.scalar) {
    from = code_.produce({.run = op::convert,
                          .a = from,
                          .type = target.scalar,
                          .variant = static_cast<uint8_t>(shape.scalar)});
  }
  if (target.width == 1) return from;
  return code_.produce({.run = op::splat, .a = from, .width = lanes_in(target)});
}

Register Compiler::compare_with_zero(Comparison comparison, Operand operand) {
  const NumericType shape = shape_of(*operand.type);
  return code_.produce(
      {.run = operand.type->kind == TypeKind::Pointer ? op::compare_pointers : op::compare,
       .a = operand.where,
       .b = code_.constant(Lane{}, shape.width),
       .type = shape.scalar,
       .width = lanes_in(shape),
       .variant = static_cast<uint8_t>(comparison)});
}

}  // namespace clhunt::oracle::interpreter
