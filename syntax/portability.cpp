#include "syntax/portability.hpp"

#include <algorithm>

namespace clhunt::syntax {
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

void check_type(Tree& tree, Scalar scalar, int least_width, const std::string& extension) {
  if (is_enabled(tree, extension)) return;
  const auto use = std::ranges::find_if(tree.mentions, [&](const Mention& mention) {
    if (mention.type == TypeId::None) return false;
    const Type& type = tree[mention.type];
    return type.kind == TypeKind::Numeric && type.numeric.scalar == scalar &&
           type.numeric.width >= least_width;
  });
  if (use != tree.mentions.end())
    add_doubt(tree, {use->range}, "this type needs the #pragma for " + extension);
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
  if (tree.language_version < 120) check_type(tree, Scalar::Double, 1, "cl_khr_fp64");
  // Clang itself refuses a scalar half, unless it is only pointed to, which needs no extension.
  check_type(tree, Scalar::Half, 2, "cl_khr_fp16");
}

}  // namespace clhunt::syntax
