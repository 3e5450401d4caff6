#include "oracle/syntax/portability.hpp"

#include <algorithm>

namespace clhunt::oracle::syntax {
namespace {

void add_doubt(Tree& tree, Place place, std::string message) {
  place.range.end = place.range.begin;
  tree.doubts.push_back({DoubtKind::NotPortable, place, std::move(message)});
}

bool is_enabled(const Tree& tree, std::string_view extension_prefix) {
  return std::ranges::any_of(tree.enabled_extensions, [&](const std::string& name) {
    return name.starts_with(extension_prefix);
  });
}

void check_call(Tree& tree, const Expr& call) {
  if (call.text.starts_with("__builtin_") && !call.place.in_macro) {
    add_doubt(tree, call.place, call.text + " is Clang's own");
  }
  const Type& result = tree[call.type];
  if (call.text.starts_with("atom") && result.size == 8 && !is_enabled(tree, "cl_khr_int64_")) {
    add_doubt(tree, call.place, "64-bit atomics are used without their #pragma");
  }
}

void check_double(Tree& tree) {
  if (tree.language_version >= 120 || is_enabled(tree, "cl_khr_fp64")) return;
  const auto use = std::ranges::find_if(tree.mentions, [&](const Mention& mention) {
    return mention.type != TypeId::None && tree[mention.type].kind == TypeKind::Numeric &&
           tree[mention.type].numeric.scalar == Scalar::Double;
  });
  if (use != tree.mentions.end()) {
    add_doubt(tree, {use->range}, "before OpenCL C 1.2, double needs its #pragma");
  }
}

}  // namespace

void add_silent_doubts(Tree& tree) {
  for (const Expr& expression : tree.exprs) {
    if (expression.kind == ExprKind::BuiltinCall) check_call(tree, expression);
  }
  for (const Stmt& statement : tree.stmts) {
    if (tree.language_version < 200 &&
        std::ranges::count(statement.attributes, "opencl_unroll_hint", &Attribute::name) != 0) {
      add_doubt(tree, statement.place, "opencl_unroll_hint needs OpenCL C 2.0");
    }
  }
  check_double(tree);
}

}  // namespace clhunt::oracle::syntax
