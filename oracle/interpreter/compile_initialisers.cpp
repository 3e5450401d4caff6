#include "oracle/interpreter/compiler.hpp"

namespace clhunt::oracle::interpreter {

// `is_zeroed` says that an enclosing list has already set these bytes to zero.
void Compiler::initialise(const Location& location, ExprId initializer, bool is_zeroed) {
  const Expr& expression = tree_[initializer];
  const size_t held = code_.temporaries_held();
  if (location.type->is_aggregate() && expression.kind == ExprKind::InitList) {
    initialise_list(location, expression, is_zeroed);
  } else if (location.type->is_aggregate() && expression.kind == ExprKind::Zero) {
    if (!is_zeroed) zero(location);
  } else {
    // This copies a string too, which Clang has given the array's own type.
    write_whole(location, value(initializer));
  }
  code_.release_temporaries(held);
}

void Compiler::initialise_list(const Location& location, const Expr& list, bool is_zeroed) {
  const Type& type = *location.type;
  const auto part = [&](const Type& part_type, uint64_t offset) {
    return Location{&part_type, location.base, true, location.offset + offset};
  };
  if (!is_zeroed) zero(location);
  if (type.kind == TypeKind::Array) {
    const Type& element = tree_[type.element];
    in_open_order(list.operands.size(), [&](size_t i) {
      const bool is_braced_string =
          !element.is_aggregate() && tree_.type_of(list.operands[i]).kind == TypeKind::Array;
      initialise(is_braced_string ? location : part(element, i * element.size), list.operands[i],
                 true);
    });
  } else if (tree_[type.record].kind == DeclKind::Struct) {
    const std::vector<DeclId>& fields = tree_[type.record].members;
    in_open_order(std::min(list.operands.size(), fields.size()), [&](size_t i) {
      initialise(part(tree_.type_of(fields[i]), tree_[fields[i]].offset), list.operands[i], true);
    });
  } else if (list.decl != DeclId::None && !list.operands.empty()) {
    code_.emit({.run = op::blur,
                .a = location.base,
                .b = static_cast<uint32_t>(type.size),
                .immediate = location.offset});
    initialise(part(tree_.type_of(list.decl), 0), list.operands[0]);
  }
}

void Compiler::zero(const Location& location) {
  code_.emit({.run = op::zero,
              .a = location.base,
              .b = static_cast<uint32_t>(location.type->size),
              .c = padding_index(*location.type, UnionMembers::First),
              .immediate = location.offset});
}

}  // namespace clhunt::oracle::interpreter
