#include "campaign/triage/tree_traits.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "campaign/model/tuning.hpp"
#include "syntax/walk.hpp"

namespace clhunt::campaign {
namespace {

using namespace syntax;

bool is_barrier(const Expr& call) {
  return call.kind == ExprKind::BuiltinCall && call.text.ends_with("barrier");
}

// Without types and widths: convert_int4_sat_rte is convert_sat, and vload8 is vload.
std::string builtin_family(std::string_view name) {
  if (name.starts_with("convert_")) {
    if (name.find("_sat") != std::string_view::npos) return "convert_sat";
    return name.find("_rt") != std::string_view::npos ? "convert_rounded" : "convert";
  }
  std::string family(name);
  if (name.starts_with("vload") || name.starts_with("vstore"))
    std::erase_if(family, [](unsigned char c) { return std::isdigit(c) != 0; });
  return family;
}

void add_type(const Type& type, Traits& traits) {
  if (type.kind != TypeKind::Numeric) return;
  const auto [scalar, width] = type.numeric;
  traits.insert("type:" + std::string(name_of(scalar)));
  if (width > 1) traits.insert({"vector", "type:width" + std::to_string(width)});
  if (is_floating(scalar)) traits.insert("floating");
  if (byte_size(scalar) != 4) traits.insert(byte_size(scalar) < 4 ? "narrow" : "64-bit");
}

void add_qualifiers(const Tree& tree, TypeId type, Traits& traits) {
  for (; type != TypeId::None; type = tree[type].element) {
    if (tree[type].is_volatile) traits.insert("volatile");
    if (tree[type].space == AddressSpace::Local) traits.insert("local");
    if (tree[type].space == AddressSpace::Constant) traits.insert("constant");
  }
}

void add_call(const Tree& tree, const Expr& call, Traits& traits) {
  const std::string family = builtin_family(call.text);
  const bool gives_a_position = family.starts_with("get_") && !family.starts_with("get_image") &&
                                family.find("sub_group") == std::string::npos;
  if (family.starts_with("convert")) add_type(tree[call.type], traits);
  if (is_barrier(call)) {
    traits.insert("barrier");
  } else if (!gives_a_position && !family.starts_with("__")) {
    traits.insert((family == "convert" ? "operator:" : "call:") + family);
  }
}

void add_expression(const Tree& tree, const Expr& expression, Traits& traits) {
  static const std::map<Operator, std::string> kTelling = {
      {Operator::Divide, "/"},      {Operator::Remainder, "%"},   {Operator::ShiftLeft, "<<"},
      {Operator::ShiftRight, ">>"}, {Operator::LogicalAnd, "&&"}, {Operator::LogicalOr, "||"}};
  if (kTelling.contains(expression.op)) traits.insert("operator:" + kTelling.at(expression.op));
  if (expression.kind == ExprKind::Conditional) traits.insert("operator:?");
  if (expression.kind == ExprKind::BuiltinCall) add_call(tree, expression, traits);
  if (expression.kind != ExprKind::Cast || expression.is_implicit) return;
  add_qualifiers(tree, expression.type, traits);
  if (expression.cast != CastKind::Reinterpret) return;
  traits.insert("operator:as");
  add_type(tree[expression.type], traits);
}

// What a statement lies within.
struct Control {
  bool loop = false;
  bool branch = false;
};

void add_statement(const Tree& tree, StmtId id, Control within, Traits& traits) {
  if (id == StmtId::None) return;
  const Stmt& statement = tree[id];
  using enum StmtKind;
  if (statement.kind == For || statement.kind == While || statement.kind == Do) {
    traits.insert(within.loop ? "nested-loop" : "loop");
    within.loop = true;
  }
  if (statement.kind == If || statement.kind == Switch) {
    traits.insert("branch");
    within.branch = true;
  }
  if (statement.kind == Switch) traits.insert("switch");
  if (statement.kind == Goto) traits.insert("goto");
  if (statement.kind == Continue) traits.insert("continue");
  if (statement.kind == Return && (within.loop || within.branch)) traits.insert("early-return");
  for (const ExprId root : {statement.expr, statement.step}) {
    for_each_expr(tree, root, [&](const Expr& inner) {
      if (is_barrier(inner) && within.loop) traits.insert("barrier-in-loop");
      if (is_barrier(inner) && within.branch) traits.insert("barrier-in-branch");
    });
  }
  for (const StmtId inner : {statement.init, statement.body, statement.otherwise})
    add_statement(tree, inner, within, traits);
  for (const StmtId inner : statement.children) add_statement(tree, inner, within, traits);
}

}  // namespace

Traits traits_in(const Tree& tree, std::string_view source) {
  Traits traits;
  int functions = 0;
  for (const Decl& declared : tree.decls) {
    if (declared.kind == DeclKind::Function && declared.body != StmtId::None && ++functions > 1)
      traits.insert("helper");
    if (declared.kind == DeclKind::Struct) traits.insert("struct");
    if (declared.kind == DeclKind::Union) traits.insert("union");
    if (declared.initializer != ExprId::None &&
        tree[declared.initializer].kind == ExprKind::InitList)
      traits.insert("initialiser");
    add_qualifiers(tree, declared.type, traits);
    add_statement(tree, declared.body, {}, traits);
  }
  for (const Expr& expression : tree.exprs) add_expression(tree, expression, traits);
  for (const Mention& mention : tree.mentions) {
    // Nearly every kernel has a size_t, which says nothing about its arithmetic.
    if (mention.type != TypeId::None && mention.decl == DeclId::None &&
        !mention.range.in(source).ends_with("_t"))
      add_type(tree[mention.type], traits);
  }
  if (std::ranges::count_if(tree.exprs, is_barrier) >= tuning::kManyBarriers)
    traits.insert("many-barriers");
  return traits;
}

}  // namespace clhunt::campaign
