#include "syntax/padding.hpp"

#include <algorithm>

namespace clhunt::syntax {
namespace {

struct Coverage {
  const Tree& tree;
  UnionMembers members;
  std::vector<bool> holds_value;
  bool has_union = false;

  void cover(const Type& type, uint64_t offset) {
    if (type.size == 0) return;
    if (type.kind == TypeKind::Array) {
      const Type& element = tree[type.element];
      for (uint64_t i = 0; i < type.count; ++i) cover(element, offset + i * element.size);
    } else if (type.kind == TypeKind::Record) {
      const Decl& record = tree[type.record];
      has_union = has_union || record.kind == DeclKind::Union;
      for (const DeclId field : record.members) {
        cover(tree.type_of(field), offset + tree[field].offset);
        if (record.kind == DeclKind::Union && members == UnionMembers::First) break;
      }
    } else {
      const bool three_lanes = type.is_vector() && type.numeric.width == 3;
      std::fill_n(holds_value.begin() + static_cast<ptrdiff_t>(offset),
                  three_lanes ? type.size / 4 * 3 : type.size, true);
    }
  }
};

}  // namespace

Padding padding_of(const Tree& tree, const Type& type, UnionMembers members) {
  Coverage coverage{tree, members, std::vector<bool>(type.size)};
  coverage.cover(type, 0);
  Padding padding{{}, coverage.has_union};
  for (uint64_t at = 0; at < type.size; ++at) {
    if (coverage.holds_value[at]) continue;
    if (at == 0 || coverage.holds_value[at - 1]) padding.gaps.push_back({at, 0});
    ++padding.gaps.back().size;
  }
  return padding;
}

}  // namespace clhunt::syntax
