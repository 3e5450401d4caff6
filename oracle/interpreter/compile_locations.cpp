// L-values: where they are, and reading and writing them.
#include "oracle/interpreter/compiler.hpp"
#include "oracle/interpreter/storage.hpp"
#include "syntax/walk.hpp"

namespace clhunt::oracle::interpreter {
namespace {

// What is known of an address that lies a multiple of `distance` past one with `alignment`.
uint32_t alignment_past(uint32_t alignment, uint64_t distance) {
  const uint64_t both = alignment | distance;
  return static_cast<uint32_t>(both & (~both + 1));
}

uint64_t pack_lanes(const std::vector<uint8_t>& lanes) {
  uint64_t packed = 0;
  for (size_t i = 0; i < lanes.size(); ++i) packed |= uint64_t{lanes[i]} << (4 * i);
  return packed;
}

bool is_run(const std::vector<uint8_t>& lanes, int width) {
  for (size_t i = 0; i < lanes.size(); ++i) {
    if (lanes[i] != lanes[0] + i || lanes[i] >= width) return false;
  }
  return true;
}

// Such as lanes of a vector whose width OpenCL does not have.
bool selects_from_unsupported(const Tree& tree, const Expr& expression) {
  if (expression.kind != ExprKind::Swizzle && expression.kind != ExprKind::Index) return false;
  const Type& base = tree.type_of(expression.operands[0]);
  const bool is_arrow = expression.kind == ExprKind::Swizzle && base.kind == TypeKind::Pointer;
  return (is_arrow ? tree[base.element] : base).kind == TypeKind::Unsupported;
}

uint8_t aliasing_tag(const Type& type) {
  if (type.kind == TypeKind::Pointer) return static_cast<uint8_t>(Tag::Pointer);
  return static_cast<uint8_t>(tag_of(shape_of(type).scalar));
}

}  // namespace

Compiler::Location Compiler::locate(ExprId id, bool only_its_address) {
  const Expr& expression = tree_[id];
  const AtPlace at(*this, expression.place);
  const Type& type = tree_.type_of(id);
  if (selects_from_unsupported(tree_, expression)) {
    return {&type, unsupported("the type " + tree_.type_of(expression.operands[0]).spelling), true};
  }
  switch (expression.kind) {
    case ExprKind::Name: return locate_variable(expression.decl);
    case ExprKind::Paren: return locate(expression.operands[0], only_its_address);
    case ExprKind::Index: return locate_element(expression, only_its_address);
    case ExprKind::Member: return locate_member(expression);
    case ExprKind::Swizzle: return locate_swizzle(expression);
    case ExprKind::String:
    case ExprKind::CompoundLiteral: return locate_literal(expression);
    default: break;
  }
  if (expression.op == Operator::Dereference) {
    return locate_target({value(expression.operands[0]), &tree_.type_of(expression.operands[0])});
  }
  if (!expression.is_lvalue) return {&type, value(id), type.is_aggregate()};
  return {&type, unsupported(expression.text.empty() ? "this l-value" : expression.text), true};
}

Compiler::Location Compiler::locate_variable(DeclId id) {
  const Type& type = tree_.type_of(id);
  if (tree_[id].is_extern) return {&type, unsupported("a variable that is never defined"), true};
  const Variable& found = variable(id);
  return {&type, found.where, found.in_memory, 0, tree_[id].alignment};
}

Compiler::Location Compiler::locate_target(Operand pointer) const {
  const Type& target = tree_[pointer.type->element];
  return {&target, pointer.where, true, 0, target.alignment};
}

Compiler::Location Compiler::locate_element(const Expr& index, bool only_its_address) {
  const size_t base_side = tree_.type_of(index.operands[1]).kind == TypeKind::Pointer ? 1 : 0;
  const ExprId base = index.operands[base_side];
  const ExprId count = index.operands[1 - base_side];
  const Type& base_type = tree_.type_of(base);
  const Expr& written = tree_[without_brackets(tree_, base)];
  const bool is_array = written.kind == ExprKind::Cast && written.cast == CastKind::Decay;

  Location location;
  Register position = 0;
  in_open_order(2, [&](size_t turn) {
    if (turn == 1) {
      position = value(count);
    } else if (is_array || base_type.is_vector()) {
      location = locate(is_array ? written.operands[0] : base);
    } else {
      location = locate_target({value(base), &base_type});
    }
  });
  if (base_type.is_vector()) {
    location.subscript = {position, &tree_.type_of(count)};
    return location;
  }
  const uint64_t limit = is_array ? location.type->count + (only_its_address ? 1 : 0) : 0;
  location.base = offset_pointer({address_of(location), &base_type}, position,
                                 shape_of(tree_.type_of(count)).scalar, false, limit);
  location.offset = 0;
  location.type = &tree_[base_type.element];
  location.alignment = alignment_past(location.alignment, location.type->size);
  return location;
}

Compiler::Location Compiler::locate_member(const Expr& member) {
  const ExprId base = member.operands[0];
  const Type& base_type = tree_.type_of(base);
  const Decl& field = tree_[member.decl];
  Location location =
      base_type.kind == TypeKind::Pointer ? locate_target({value(base), &base_type}) : locate(base);
  const Type& type = tree_[member.type];
  if (tree_[field.parent].kind == DeclKind::Union) {
    location.in_union = true;
    if (type.size < location.type->size) {
      location.union_rests.push_back(
          {location.base, location.offset + type.size, location.type->size - type.size});
    }
  }
  location.type = &type;
  location.offset += field.offset;
  location.alignment = alignment_past(location.alignment, field.offset);
  return location;
}

Compiler::Location Compiler::locate_swizzle(const Expr& swizzle) {
  const ExprId base = swizzle.operands[0];
  const Type& base_type = tree_.type_of(base);
  Location location =
      base_type.kind == TypeKind::Pointer ? locate_target({value(base), &base_type}) : locate(base);
  std::vector<uint8_t> lanes = swizzle.lanes;
  if (!location.lanes.empty()) {
    if (std::ranges::max(lanes) >= location.lanes.size()) {
      location = {&base_type, read(location)};  // the fourth lane of a swizzle of three
    } else {
      for (uint8_t& lane : lanes) lane = location.lanes[lane];
    }
  }
  location.lanes = std::move(lanes);
  return location;
}

Compiler::Location Compiler::locate_literal(const Expr& literal) {
  const Type& type = tree_[literal.type];
  if (literal.kind == ExprKind::String) {
    const Slot slot = {"a string", AddressSpace::Constant, type.size, 1, &literal.text};
    return {&type, shared_object(slot), true};
  }
  // Outside a function, a compound literal lives as long as the program.
  const Location location =
      function_ != DeclId::None
          ? new_temporary_object(type)
          : Location{&type, shared_object({"a literal", type.space, type.size, type.alignment}),
                     true, 0, type.alignment};
  initialise(location, literal.operands[0]);
  return location;
}

Compiler::Location Compiler::new_temporary_object(const Type& type) {
  const uint32_t slot = private_slot(type, "a temporary", type.alignment);
  const Register pointer = code_.temporary(1);
  code_.emit({.run = op::begin_object, .result = pointer, .immediate = slot});
  return {&type, pointer, true, 0, type.alignment};
}

Register Compiler::address_of(const Location& location) {
  if (!location.in_memory) return unsupported("the address of a value");
  if (location.offset == 0) return location.base;
  return code_.produce({.run = op::displace, .a = location.base, .immediate = location.offset});
}

Register Compiler::read(const Location& location) {
  if (location.in_memory) ++effects_.reads;
  const Register lanes = gather(read_whole(location), location);
  if (location.in_memory && location.type->kind == TypeKind::Bool) {
    code_.emit({.run = op::check_bool, .a = lanes});
  }
  if (!location.subscript) return lanes;
  return code_.produce(subscripted(op::extract_lane, location, lanes));
}

Instruction Compiler::subscripted(Handler handler, const Location& location, Register operand) {
  const size_t width =
      location.lanes.empty() ? location.type->numeric.width : location.lanes.size();
  return {.run = handler,
          .a = operand,
          .b = location.subscript->where,
          .type = shape_of(*location.subscript->type).scalar,
          .variant = static_cast<uint8_t>(width)};
}

Register Compiler::read_whole(const Location& location, bool for_lane_store) {
  if (!location.in_memory) return location.base;
  if (location.type->is_aggregate()) {
    check_alignment(location);
    return address_of(location);
  }
  const NumericType shape = shape_of(*location.type);
  return code_.produce({.run = op::load,
                        .a = location.base,
                        .b = for_lane_store ? 1U : 0U,
                        .c = location.alignment,
                        .type = shape.scalar,
                        .width = lanes_in(shape),
                        .variant = aliasing_tag(*location.type),
                        .flag = for_lane_store || location.in_union,
                        .immediate = location.offset});
}

void Compiler::check_alignment(const Location& location) {
  if (location.alignment == 1) return;
  code_.emit({.run = op::check_access,
              .a = location.base,
              .c = location.alignment,
              .immediate = location.offset});
}

Register Compiler::gather(Register whole, const Location& location) {
  if (location.lanes.empty()) return whole;
  if (is_run(location.lanes, location.type->numeric.width)) return whole + location.lanes[0];
  return code_.produce({.run = op::gather,
                        .a = whole,
                        .width = static_cast<uint8_t>(location.lanes.size()),
                        .variant = lanes_in(location.type->numeric),
                        .immediate = pack_lanes(location.lanes)});
}

Register Compiler::write(const Location& location, Register from) {
  if (location.in_memory) ++effects_.writes;
  if (location.lanes.empty() && !location.subscript) {
    write_whole(location, from);
    if (location.type->is_aggregate()) return address_of(location);
    return location.in_memory ? from : location.base;
  }
  const int width = location.type->numeric.width;
  if (std::ranges::any_of(location.lanes, [&](uint8_t lane) { return lane >= width; })) {
    return unsupported("a write to the fourth lane of a 3-vector");
  }
  // Some lanes are written by rewriting the vector, which is one location. The value may be a part
  // of that vector, so it is copied first.
  const auto count = static_cast<uint8_t>(location.lanes.size());
  const Register value =
      code_.produce({.run = op::move, .a = from, .width = location.subscript ? uint8_t{1} : count});
  const Register whole = read_whole(location, true);
  Register part = value;
  if (location.subscript) {
    part = gather(whole, location);
    Instruction insert = subscripted(op::insert_lane, location, value);
    insert.result = part;
    code_.emit(insert);
  }
  if (count != 0) {
    code_.emit({.run = op::scatter,
                .result = whole,
                .a = part,
                .width = count,
                .immediate = pack_lanes(location.lanes)});
  }
  if (location.in_memory) write_whole(location, whole, true);
  return value;
}

void Compiler::write_whole(const Location& location, Register from, bool for_lane_store) {
  const NumericType shape = shape_of(*location.type);
  if (!location.in_memory) return code_.assign(location.base, from, shape.width);
  if (location.type->is_aggregate()) {
    check_alignment(location);
    code_.emit({.run = op::copy,
                .a = address_of(location),
                .b = from,
                .c = padding_index(*location.type, UnionMembers::All),
                .immediate = location.type->size});
  } else {
    code_.emit({.run = op::store,
                .a = location.base,
                .b = from,
                .c = location.alignment,
                .type = shape.scalar,
                .width = lanes_in(shape),
                .variant = aliasing_tag(*location.type),
                .flag = for_lane_store,
                .immediate = location.offset});
  }
  for (const UnionRest& rest : location.union_rests) {
    code_.emit({.run = op::blur,
                .a = rest.pointer,
                .b = static_cast<uint32_t>(rest.size),
                .immediate = rest.offset});
  }
}

}  // namespace clhunt::oracle::interpreter
