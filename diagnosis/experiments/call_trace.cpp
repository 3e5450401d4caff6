#include "diagnosis/experiments/call_trace.hpp"

#include <algorithm>
#include <limits>

#include "oracle/oracle.hpp"
#include "oracle/values/convert.hpp"
#include "syntax/walk.hpp"
#include "testcase/is_one_of.hpp"

namespace clhunt::diagnosis {
namespace {

using syntax::DeclId;
using syntax::Expr;
using syntax::ExprId;
using syntax::ExprKind;
using syntax::Tree;

// Each work-item is interpreted alone, and each time the oracle lists every buffer.
constexpr size_t kMostTracedItems = 64;
constexpr size_t kMostTracedLanes = size_t{1} << 14;
constexpr int kMostCopiesOfAResult = 4;

bool is_pointer_operand(const Tree& tree, ExprId id) {
  return tree.type_of(id).kind == syntax::TypeKind::Pointer;
}

// The variable or parameter that an l-value or a pointer leads to.
DeclId holder_of(const Tree& tree, ExprId id) {
  while (tree[id].kind != ExprKind::Name && !tree[id].operands.empty())
    id = tree[id].operands.front();
  return tree[id].kind == ExprKind::Name ? tree[id].decl : DeclId::None;
}

// Neither a part of a vector, nor memory that is seen as another type.
bool is_whole_element(const Tree& tree, ExprId id, DeclId holder) {
  const syntax::Type& declared = tree.type_of(holder);
  const syntax::Type& element =
      declared.kind == syntax::TypeKind::Pointer ? tree[declared.element] : declared;
  const syntax::Type& written =
      is_pointer_operand(tree, id) ? tree[tree.type_of(id).element] : tree.type_of(id);
  return tree[syntax::without_brackets(tree, id)].kind != ExprKind::Swizzle &&
         written.numeric == element.numeric;
}

bool may_write_to(const Tree& tree, const Expr& expression, DeclId holder) {
  using enum syntax::Operator;
  if (expression.kind == ExprKind::Assign ||
      is_among(expression.op, {PreIncrement, PreDecrement, PostIncrement, PostDecrement}))
    return holder_of(tree, expression.operands.front()) == holder;
  return expression.kind == ExprKind::BuiltinCall && !expression.text.starts_with("vload") &&
         std::ranges::any_of(expression.operands, [&](ExprId operand) {
           return is_pointer_operand(tree, operand) && holder_of(tree, operand) == holder;
         });
}

bool works_lane_by_lane(const oracle::Builtin* builtin) {
  return builtin == nullptr ||
         (!is_among(builtin->family, {oracle::Family::Geometric, oracle::Family::Shuffle}) &&
          !is_one_of(builtin->name, {"any", "all"}));
}

// Alone, a work-item must do what it does among the others.
size_t count_traceable_items(const Tree& tree, DeclId kernel, const Expr& call,
                             const KernelRun& run) {
  const bool is_pure = call.kind != ExprKind::BuiltinCall ||
                       builtin_called(tree, call) != nullptr || oracle::parse_conversion(call.text);
  size_t lanes = 0;
  for (const Argument& argument : run.arguments) {
    if (const Elements* memory = memory_of(argument)) lanes += memory->lane_count();
  }
  if (!is_pure || lanes > kMostTracedLanes || run.launch.global.empty()) return 0;
  bool knows_its_group = false;
  syntax::for_each_expr(tree, tree[kernel].body, [&](const Expr& each) {
    knows_its_group = knows_its_group || (asks_position(each) && each.text != "get_global_id");
  });
  if (knows_its_group)
    return std::ranges::max(run.launch.global) == 1 && run.launch.offset.empty() ? 1 : 0;
  return std::min(run.launch.global.front(), kMostTracedItems);
}

// The oracle has no exact value for a NaN that is written in the source, nor for a vector with one.
std::vector<uint64_t> lanes_in_trace(const Tree& tree, const oracle::Trace& trace, ExprId id) {
  std::vector<uint64_t> lanes = trace.first_value[static_cast<size_t>(id)];
  const Expr& expression = tree[id];
  const auto [scalar, width] = tree.type_of(id).numeric;
  if (!lanes.empty() || !is_floating(scalar)) return lanes;
  const uint64_t nan = encode_float(scalar, std::numeric_limits<double>::quiet_NaN());
  if (expression.text.starts_with("__builtin_nan")) return {nan};
  if (!is_among(expression.kind, {ExprKind::Paren, ExprKind::Cast, ExprKind::VectorLiteral}) &&
      expression.op != syntax::Operator::Negate)
    return {};
  const bool keeps_bits = expression.kind == ExprKind::Cast
                              ? expression.cast != syntax::CastKind::Convert
                              : expression.op != syntax::Operator::Negate;
  for (const ExprId operand : expression.operands) {
    const Scalar from = tree.type_of(operand).numeric.scalar;
    const std::vector<uint64_t> part = lanes_in_trace(tree, trace, operand);
    if (part.empty()) return {};
    for (const uint64_t bits : part) {
      if (!keeps_bits && !(is_floating(from) && is_nan(from, bits))) return {};
      lanes.push_back(keeps_bits ? bits : nan);
    }
  }
  if (lanes.size() == 1 && expression.cast != syntax::CastKind::Reinterpret)
    lanes.assign(width, uint64_t{lanes.front()});
  return std::ssize(lanes) == width ? lanes : std::vector<uint64_t>();
}

bool has_written(const oracle::Judgement& item, const runner::Mismatch& wrong) {
  const auto buffer = std::ranges::find(item.expectations, wrong.argument, &Expectation::name);
  return buffer != item.expectations.end() &&
         std::ranges::any_of(item.written[buffer - item.expectations.begin()],
                             [&](const oracle::LaneRun& run) {
                               return run.first <= wrong.lane && wrong.lane < run.first + run.count;
                             });
}

}  // namespace

const oracle::Builtin* builtin_called(const Tree& tree, const Expr& expression) {
  if (expression.kind != ExprKind::BuiltinCall || expression.operands.empty()) return nullptr;
  return oracle::find_builtin(expression.text,
                              tree.type_of(expression.operands.front()).numeric.scalar);
}

CallTrace::CallTrace(const Tree& tree, DeclId kernel, const SingleCall& call, const KernelRun& run,
                     const Capabilities& device)
    : tree_(tree),
      kernel_(kernel),
      call_(call.expression),
      run_(run),
      device_(device),
      traceable_items_(count_traceable_items(tree, kernel, tree[call.expression], run)) {}

std::optional<CallTrace::Route> CallTrace::route_into(DeclId place, size_t lane, int depth) const {
  std::vector<const Expr*> writes;
  syntax::for_each_expr(tree_, tree_[kernel_].body, [&](const Expr& each) {
    if (may_write_to(tree_, each, place)) writes.push_back(&each);
  });
  const ExprId initializer = tree_[place].initializer;
  if (depth > kMostCopiesOfAResult || writes.size() + (initializer != ExprId::None ? 1 : 0) != 1)
    return std::nullopt;
  if (writes.empty()) return route_from(initializer, lane, depth + 1);
  const Expr& write = *writes.front();
  if (&write == &tree_[call_] && write.kind == ExprKind::BuiltinCall) {
    return is_whole_element(tree_, write.operands.back(), place) ? std::optional(Route{true, lane})
                                                                 : std::nullopt;
  }
  if (write.kind != ExprKind::Assign || write.op != syntax::Operator::None ||
      !is_whole_element(tree_, write.operands.front(), place))
    return std::nullopt;
  return route_from(write.operands.back(), lane, depth + 1);
}

std::optional<CallTrace::Route> CallTrace::route_from(ExprId value, size_t lane, int depth) const {
  if (value == call_) return Route{false, lane};
  const Expr& expression = tree_[value];
  if (expression.kind == ExprKind::Name) {
    // A parameter may be read before it is written.
    return tree_[expression.decl].kind == syntax::DeclKind::Variable
               ? route_into(expression.decl, lane, depth)
               : std::nullopt;
  }
  if (expression.operands.size() != 1) return std::nullopt;
  const ExprId inner = expression.operands.front();
  if (expression.kind == ExprKind::Swizzle)
    return route_from(inner, expression.lanes.at(lane), depth);
  using enum syntax::CastKind;
  const bool keeps_bits =
      expression.kind == ExprKind::Paren ||
      (expression.kind == ExprKind::Cast && is_among(expression.cast, {Load, Keep, Reinterpret}) &&
       tree_.type_of(inner).numeric.width == tree_.type_of(value).numeric.width);
  return keeps_bits ? route_from(inner, lane, depth) : std::nullopt;
}

const oracle::Trace* CallTrace::run_of_writer(const runner::Mismatch& wrong) {
  for (size_t item = 0; item < traceable_items_; ++item) {
    if (item == items_.size()) {
      KernelRun alone = run_;
      const std::vector<size_t> ones(alone.launch.global.size(), 1);
      alone.launch = {ones, ones, run_.launch.offset};
      alone.launch.offset.resize(ones.size());
      alone.launch.offset.front() += item;
      items_.push_back(oracle::judge(tree_, alone, device_, {.trace = true}));
    }
    const std::optional<oracle::Trace>& trace = items_[item].trace;
    if (trace && has_written(items_[item], wrong)) return &*trace;
  }
  return nullptr;
}

std::optional<TracedLane> CallTrace::trace(const runner::Mismatch& wrong) {
  const std::vector<DeclId>& parameters = tree_[kernel_].members;
  const auto output =
      std::ranges::find(parameters, wrong.argument, [&](DeclId each) { return tree_[each].name; });
  const Argument* argument = find_argument(run_, wrong.argument);
  const Elements* memory = argument != nullptr ? memory_of(*argument) : nullptr;
  if (traceable_items_ == 0 || output == parameters.end() || memory == nullptr) return std::nullopt;
  const syntax::Type& pointer = tree_.type_of(*output);
  if (pointer.kind != syntax::TypeKind::Pointer || tree_[pointer.element].numeric != memory->type)
    return std::nullopt;
  const std::optional<Route> route = route_into(*output, wrong.lane % memory->type.width, 0);
  const oracle::Trace* seen = route ? run_of_writer(wrong) : nullptr;
  if (!route || seen == nullptr) return std::nullopt;

  const Expr& call = tree_[call_];
  const syntax::Type& result =
      tree_[route->is_second_result ? tree_.type_of(call.operands.back()).element : call.type];
  TracedLane traced{route->is_second_result, result.numeric.scalar};
  for (const ExprId operand : call.operands) {
    if (is_pointer_operand(tree_, operand)) continue;
    std::vector<uint64_t> lanes = lanes_in_trace(tree_, *seen, operand);
    if (lanes.size() > 1 && works_lane_by_lane(builtin_called(tree_, call))) {
      if (route->lane >= lanes.size()) return std::nullopt;  // the padding of a 3-vector
      lanes = {lanes[route->lane]};
    }
    traced.operands.push_back({tree_.type_of(operand).numeric.scalar, std::move(lanes)});
  }
  return traced;
}

}  // namespace clhunt::diagnosis
