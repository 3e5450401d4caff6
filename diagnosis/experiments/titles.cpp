#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "diagnosis/experiments/reading.hpp"
#include "syntax/walk.hpp"
#include "testcase/case_text.hpp"
#include "testcase/words.hpp"

namespace clhunt::diagnosis {
namespace {

// A longer kernel has not been reduced, and most of what it holds is beside the point.
constexpr size_t kMostExpressionsToDescribe = 250;
constexpr size_t kMostThingsInATitle = 2;
constexpr size_t kLongestOperandsInATitle = 80;

// The most telling first.
enum class Ingredient : uint8_t {
  BarrierInLoop,
  BarrierInBranch,
  Barrier,
  Builtins,
  NestedLoops,
  Switch,
  Goto,
  Loop,
  Helper,
  Subscript,
  LocalMemory,
  Record,
  Array,
  Branch,
};
constexpr std::array<std::string_view, 14> kIngredientNames = {"a barrier in a loop",
                                                               "a barrier in a branch",
                                                               "a barrier",
                                                               "",
                                                               "nested loops",
                                                               "a `switch`",
                                                               "a `goto`",
                                                               "a loop",
                                                               "a helper function",
                                                               "a vector subscript",
                                                               "local memory",
                                                               "a struct or union",
                                                               "an array",
                                                               "a branch"};

struct Contents {
  std::set<Ingredient> ingredients;
  std::set<std::string> builtins;
  size_t expressions = 0;
};

struct Nesting {
  bool in_loop = false;
  bool in_branch = false;
};

void note_expression(const syntax::Tree& tree, const syntax::Expr& expression, Nesting nesting,
                     Contents& contents) {
  using enum Ingredient;
  ++contents.expressions;
  const auto note_if = [&](bool holds, Ingredient ingredient) {
    if (holds) contents.ingredients.insert(ingredient);
  };
  const syntax::Type& type = tree[expression.type];
  const bool is_call = expression.kind == syntax::ExprKind::BuiltinCall;
  if (is_call && expression.text.ends_with("barrier")) {
    contents.ingredients.insert(nesting.in_loop     ? BarrierInLoop
                                : nesting.in_branch ? BarrierInBranch
                                                    : Barrier);
  } else if (is_call && !asks_position(expression) && !expression.text.starts_with("__")) {
    contents.builtins.insert('`' + expression.text + '`');
  }
  note_if(expression.kind == syntax::ExprKind::Call, Helper);
  note_if(expression.kind == syntax::ExprKind::Index &&
              tree.type_of(expression.operands.front()).is_vector(),
          Subscript);
  note_if(type.space == syntax::AddressSpace::Local, LocalMemory);
  note_if(type.kind == syntax::TypeKind::Record, Record);
  note_if(type.kind == syntax::TypeKind::Array && expression.kind != syntax::ExprKind::String,
          Array);
}

void note_statement(const syntax::Tree& tree, syntax::StmtId id, Nesting nesting,
                    Contents& contents) {
  if (id == syntax::StmtId::None) return;
  using enum syntax::StmtKind;
  const syntax::Stmt& statement = tree[id];
  const auto note = [&](const syntax::Expr& each) {
    note_expression(tree, each, nesting, contents);
  };
  for (const syntax::DeclId each : statement.decls)
    syntax::for_each_expr(tree, tree[each].initializer, note);
  for (const syntax::ExprId root : {statement.expr, statement.step})
    syntax::for_each_expr(tree, root, note);
  if (is_among(statement.kind, {For, While, Do})) {
    contents.ingredients.insert(nesting.in_loop ? Ingredient::NestedLoops : Ingredient::Loop);
    nesting.in_loop = true;
  } else if (is_among(statement.kind, {If, Switch})) {
    contents.ingredients.insert(statement.kind == If ? Ingredient::Branch : Ingredient::Switch);
    nesting.in_branch = true;
  } else if (statement.kind == Goto) {
    contents.ingredients.insert(Ingredient::Goto);
  }
  for (const syntax::StmtId inner : {statement.init, statement.body, statement.otherwise})
    note_statement(tree, inner, nesting, contents);
  for (const syntax::StmtId inner : statement.children)
    note_statement(tree, inner, nesting, contents);
}

Contents contents_of(const syntax::Tree& tree, syntax::DeclId kernel) {
  using enum Ingredient;
  std::set<syntax::DeclId> functions = {kernel};
  syntax::for_each_reachable_expr(tree, kernel, [&](const syntax::Expr& each) {
    if (each.kind == syntax::ExprKind::Call) functions.insert(each.decl);
  });
  Contents contents;
  for (const syntax::DeclId function : functions)
    note_statement(tree, tree[function].body, {}, contents);
  if (!contents.builtins.empty() && contents.builtins.size() <= kMostThingsInATitle)
    contents.ingredients.insert(Builtins);
  // Each says what the second one would.
  for (const auto& [telling, implied] : {std::pair(BarrierInLoop, Loop),
                                         {BarrierInLoop, Barrier},
                                         {BarrierInBranch, Branch},
                                         {BarrierInBranch, Barrier},
                                         {NestedLoops, Loop}}) {
    if (contents.ingredients.contains(telling)) contents.ingredients.erase(implied);
  }
  return contents;
}

std::string number_in_title(Scalar scalar, uint64_t bits) {
  if (is_integer(scalar) && byte_size(scalar) >= 4) {
    const std::string type = testcase::upper_case(name_of(scalar));
    if (order_key(scalar, bits) == bit_mask(scalar)) return type + "_MAX";
    if (is_signed_integer(scalar) && bits == sign_bit(scalar)) return type + "_MIN";
  }
  return is_nan(scalar, bits) ? "nan" : testcase::format_lane(scalar, bits);
}

std::string as_tuple(const std::vector<std::string>& parts) {
  return parts.size() == 1 ? parts.front() : '(' + testcase::join_words(parts, ", ") + ')';
}

// " for (17, INT_MIN)"
std::string for_operands(const TracedLane& traced) {
  std::vector<std::string> operands;
  for (const TracedOperand& operand : traced.operands) {
    if (operand.lanes.empty()) return "";
    std::vector<std::string> lanes;
    lanes.reserve(operand.lanes.size());
    for (const uint64_t bits : operand.lanes)
      lanes.push_back(number_in_title(operand.scalar, bits));
    operands.push_back(as_tuple(lanes));
  }
  const std::string text = as_tuple(operands);
  return text.size() > kLongestOperandsInATitle ? "" : " for " + text;
}

// "`sin` of float2"
std::string subject_of_title(const syntax::Tree& tree, const SingleCall& single) {
  const syntax::Expr& call = tree[single.expression];
  const bool are_constants = std::ranges::all_of(call.operands, [&](syntax::ExprId operand) {
    return tree.type_of(operand).kind == syntax::TypeKind::Pointer ||
           is_made_of_literals(tree, operand);
  });
  const std::string operands =
      are_constants ? "constants" : name_of(tree.type_of(call.operands.front()).numeric);
  if (single.name.empty())
    return fmt::format("converting {} to {}", operands, name_of(tree[call.type].numeric));
  return fmt::format("`{}` of {}", single.name, operands);
}

}  // namespace

std::string with_what_is_left(const Reading& reading) {
  const Contents contents = contents_of(reading.tree, reading.kernel);
  if (contents.expressions > kMostExpressionsToDescribe) return "";
  std::vector<std::string> things;
  for (const Ingredient ingredient : contents.ingredients) {
    if (ingredient == Ingredient::Builtins) {
      things.insert(things.end(), contents.builtins.begin(), contents.builtins.end());
    } else {
      things.emplace_back(kIngredientNames.at(static_cast<size_t>(ingredient)));
    }
  }
  things.resize(std::min(things.size(), kMostThingsInATitle));
  return things.empty() ? "" : " with " + testcase::join_words(things, " and ");
}

std::string title_of_wrong_value(Reading& reading, const runner::Mismatch& wrong) {
  if (wrong.argument.empty()) {
    return wrong.expected == "none" ? "`printf` writes the extra line " + wrong.actual
           : wrong.actual == "missing"
               ? "`printf` does not write " + wrong.expected
               : fmt::format("`printf` writes {}, not {}", wrong.actual, wrong.expected);
  }
  const std::optional<TracedLane> traced = reading.trace(wrong);
  if (!reading.call || !traced || (traced->scalar != wrong.scalar && !wrong.allowed.is_exact())) {
    return fmt::format("wrong value{}: {} is {}, not {}", with_what_is_left(reading), wrong.place,
                       wrong.actual, wrong.expected);
  }
  return fmt::format("{} {} {}{}, not {}", subject_of_title(reading.tree, *reading.call),
                     traced->is_second_result ? "stores" : "gives",
                     number_in_title(traced->scalar, wrong.actual_bits), for_operands(*traced),
                     wrong.allowed.is_exact() ? number_in_title(traced->scalar, wrong.allowed.low)
                                              : wrong.expected);
}

}  // namespace clhunt::diagnosis
