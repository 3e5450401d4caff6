#include "diagnosis/experiments/single_call.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "oracle/values/convert.hpp"
#include "syntax/walk.hpp"
#include "testcase/enum_names.hpp"
#include "testcase/is_one_of.hpp"

namespace clhunt::diagnosis {
namespace {

using syntax::Expr;
using syntax::ExprId;
using syntax::ExprKind;
using syntax::Operator;
using syntax::Tree;

// Room for the guards that keep a call's arguments within its domain.
constexpr size_t kMostOperationsAroundACall = 8;

// How likely an operation is to be what a kernel is about. Those of a lower rank load, guard and
// store for one of a higher.
enum class Rank : uint8_t { None, Plain, Moves, Rounds, Computes };

struct Operation {
  ExprId id = ExprId::None;
  Rank rank = Rank::None;
};

bool has_floating_type(const Tree& tree, ExprId id) {
  const syntax::Type& type = tree.type_of(id);
  return type.kind == syntax::TypeKind::Numeric && is_floating(type.numeric.scalar);
}

// Without types and widths: convert_int4_sat_rte is convert_sat, and vload8 is vload.
std::string call_family(const std::string& name) {
  if (const auto conversion = oracle::parse_conversion(name)) {
    if (conversion->mode.saturate) return "convert_sat";
    return conversion->mode.rounding == oracle::Rounding::Default ? "convert" : "convert_rounded";
  }
  if (!name.starts_with("vload") && !name.starts_with("vstore")) return name;
  std::string family = name.substr(0, name.find("_rt"));
  std::erase_if(family, [](unsigned char c) { return std::isdigit(c) != 0; });
  return family;
}

Rank rank_of(const Tree& tree, ExprId id) {
  const Expr& expression = tree[id];
  const auto converts_floats = [&] {
    return has_floating_type(tree, id) || has_floating_type(tree, expression.operands.front());
  };
  if (expression.kind == ExprKind::BuiltinCall) {
    if (asks_position(expression) || expression.text.starts_with("__")) return Rank::None;
    const std::string family = call_family(expression.text);
    if (family == "convert") return converts_floats() ? Rank::Rounds : Rank::Moves;
    return is_one_of(family, {"vload", "vstore", "select", "shuffle", "shuffle2", "min", "max",
                              "clamp", "any", "all"})
               ? Rank::Moves
               : Rank::Computes;
  }
  if (expression.op == Operator::Divide || expression.op == Operator::Remainder)
    return Rank::Computes;
  if (is_made_of_literals(tree, id)) return Rank::None;
  if (expression.kind == ExprKind::Cast)
    return expression.cast == syntax::CastKind::Convert && converts_floats() ? Rank::Rounds
                                                                             : Rank::None;
  if (expression.kind == ExprKind::Conditional) return Rank::Plain;
  if (is_among(expression.op, {Operator::None, Operator::Dereference, Operator::AddressOf}))
    return Rank::None;
  const bool rounds =
      has_floating_type(tree, id) &&
      is_among(expression.op, {Operator::Add, Operator::Subtract, Operator::Multiply});
  return rounds ? Rank::Rounds : Rank::Plain;
}

// Operators that only work out an address are left out.
void list_operations(const Tree& tree, ExprId id, bool is_address, std::vector<Operation>& found) {
  if (id == ExprId::None) return;
  const Expr& expression = tree[id];
  is_address = is_address || tree.type_of(id).kind == syntax::TypeKind::Pointer;
  const Rank rank = rank_of(tree, id);
  if (rank != Rank::None && (!is_address || expression.kind == ExprKind::BuiltinCall))
    found.push_back({id, rank});
  for (const ExprId operand : expression.operands)
    list_operations(tree, operand, is_address || expression.kind == ExprKind::Index, found);
}

void list_operations(const Tree& tree, const syntax::Stmt& statement,
                     std::vector<Operation>& found) {
  for (const syntax::DeclId each : statement.decls)
    list_operations(tree, tree[each].initializer, false, found);
  list_operations(tree, statement.expr, false, found);
  for (const syntax::StmtId child : statement.children) list_operations(tree, tree[child], found);
}

bool runs_straight_through(const Tree& tree, syntax::StmtId id) {
  using enum syntax::StmtKind;
  return is_among(tree[id].kind, {Empty, Block, Declaration, Expression}) &&
         std::ranges::all_of(tree[id].children, [&](syntax::StmtId child) {
           return runs_straight_through(tree, child);
         });
}

// Structs, arrays, local memory and pointer variables have bugs of their own.
bool handles_only_numbers(const Tree& tree, syntax::DeclId kernel) {
  bool is_plain = std::ranges::none_of(tree.decls, [&](const syntax::Decl& each) {
    return each.parent == kernel && each.kind == syntax::DeclKind::Variable &&
           (tree[each.type].is_aggregate() || tree[each.type].kind == syntax::TypeKind::Pointer);
  });
  syntax::for_each_expr(tree, tree[kernel].body, [&](const Expr& each) {
    const syntax::Type& type = tree[each.type];
    const bool is_composite =
        each.kind == ExprKind::Member || (type.is_aggregate() && each.kind != ExprKind::String);
    is_plain = is_plain && !is_composite && type.space != syntax::AddressSpace::Local;
  });
  return is_plain;
}

std::string_view class_of(Scalar scalar) {
  if (is_floating(scalar)) return name_of(scalar);
  return byte_size(scalar) == 8 ? "long" : "int";
}

std::string_view class_of(const Tree& tree, const syntax::Type& type) {
  constexpr EnumNames<ImageKind, 6> kImages{
      {"image1d", "image2d", "image3d", "image1d_array", "image2d_array", "image1d_buffer"}};
  if (type.kind == syntax::TypeKind::Image) return kImages.name(type.image);
  return class_of(
      (type.kind == syntax::TypeKind::Pointer ? tree[type.element] : type).numeric.scalar);
}

std::string key_of_printf(const Tree& tree, const Expr& call) {
  const auto vector = std::ranges::find_if(
      call.operands, [&](ExprId operand) { return tree.type_of(operand).is_vector(); });
  if (vector == call.operands.end()) return "printf";
  return fmt::format("printf on {} vectors", class_of(tree, tree.type_of(*vector)));
}

std::string key_of_call(const Tree& tree, const Expr& call, const std::string& name) {
  std::string family = name.empty() ? "convert" : call_family(name);
  if (call.operands.empty()) return family;
  if (family == "printf") return key_of_printf(tree, call);
  const syntax::Type& first = tree.type_of(call.operands.front());
  const syntax::Type& result = tree[call.type];
  if (!family.starts_with("convert"))
    return fmt::format("{} on {}", family,
                       class_of(tree, family.starts_with("vload") ? result : first));
  const std::string from = fmt::format("{} from {}", family, class_of(tree, first));
  const Scalar to = result.numeric.scalar;
  return is_floating(to) ? fmt::format("{} to {}", from, name_of(to)) : from;
}

std::string written_name(const Expr& call) {
  switch (call.op) {
    case Operator::Add: return "+";
    case Operator::Subtract: return "-";
    case Operator::Multiply: return "*";
    case Operator::Divide: return "/";
    case Operator::Remainder: return "%";
    default: return call.kind == ExprKind::BuiltinCall ? call.text : "";
  }
}

}  // namespace

bool asks_position(const Expr& expression) {
  const std::string& name = expression.text;
  return expression.kind == ExprKind::BuiltinCall && name.starts_with("get_") &&
         !name.starts_with("get_image") && name.find("sub_group") == std::string::npos;
}

bool is_made_of_literals(const Tree& tree, ExprId expression) {
  bool is_literal = true;
  syntax::for_each_expr(tree, expression, [&](const Expr& each) {
    // INFINITY and its kin are calls of Clang's own.
    const bool is_call = each.kind == ExprKind::Call ||
                         (each.kind == ExprKind::BuiltinCall && !each.text.starts_with("__"));
    is_literal = is_literal && !is_call && each.kind != ExprKind::Name;
  });
  return is_literal;
}

bool is_straight_line(const Tree& tree, syntax::DeclId kernel) {
  bool is_straight = runs_straight_through(tree, tree[kernel].body);
  syntax::for_each_expr(tree, tree[kernel].body, [&](const Expr& each) {
    const bool is_barrier = each.kind == ExprKind::BuiltinCall && each.text.ends_with("barrier");
    is_straight =
        is_straight && !is_barrier &&
        !is_among(each.kind, {ExprKind::Call, ExprKind::Statements, ExprKind::Unsupported});
  });
  return is_straight;
}

std::optional<SingleCall> find_single_call(const Tree& tree, syntax::DeclId kernel) {
  if (!is_straight_line(tree, kernel) || !handles_only_numbers(tree, kernel)) return std::nullopt;
  std::vector<Operation> all;
  list_operations(tree, tree[tree[kernel].body], all);
  if (all.empty() || all.size() > kMostOperationsAroundACall + 1) return std::nullopt;
  const Operation chief = std::ranges::max(all, {}, &Operation::rank);
  if (chief.rank == Rank::Plain || std::ranges::count(all, chief.rank, &Operation::rank) > 1)
    return std::nullopt;

  const Expr& call = tree[chief.id];
  // An operator or a `select` is found in any code, so it counts only if all else is its operands.
  if (chief.rank != Rank::Computes || call.kind != ExprKind::BuiltinCall) {
    std::vector<Operation> within;
    list_operations(tree, chief.id, false, within);
    const auto stores = std::ranges::count_if(all, [&](const Operation& each) {
      return each.id != chief.id && tree[each.id].text.starts_with("vstore");
    });
    if (std::ssize(within) + stores < std::ssize(all)) return std::nullopt;
  }
  const std::string name = written_name(call);
  return SingleCall{chief.id, name, key_of_call(tree, call, name)};
}

}  // namespace clhunt::diagnosis
