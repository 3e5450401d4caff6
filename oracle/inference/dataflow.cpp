#include "oracle/inference/dataflow.hpp"

#include <algorithm>
#include <span>

namespace clhunt::oracle::inference {
namespace {

using namespace syntax;

constexpr size_t kMostConstants = 8;
constexpr uint64_t kLargestConstant = 4096;
constexpr int kMostRounds = 8;

bool is_comparison(Operator op) { return op >= Operator::Less && op <= Operator::NotEqual; }
bool is_step(Operator op) { return op >= Operator::PreIncrement && op <= Operator::PostDecrement; }
bool is_bytes(const Type& element) { return element.kind == TypeKind::Void || element.size == 1; }

Sources ids_read_by(const Tree& tree, const Expr& call) {
  const std::string_view name = call.text;
  if (!name.starts_with("get_") || !name.ends_with("_id")) return {};
  Axes axes = name.find("linear") == std::string_view::npos ? Axes(1) : Axes().set();
  if (!call.operands.empty()) {
    const Expr& axis = tree[as_written(tree, call.operands[0])];
    axes =
        axis.kind != ExprKind::Literal ? Axes().set() : Axes(axis.bits < 3 ? 1U << axis.bits : 0);
  }
  // A sub-group's ids do not tell the work-items of a group apart.
  if (name.starts_with("get_sub_group_")) return {.changes = true};
  return {.local_ids = name == "get_group_id" ? Axes() : axes,
          .group_ids = name.starts_with("get_local_") ? Axes() : axes,
          .tile_axes = name.starts_with("get_local_") ? axes : Axes()};
}

// Each work-item's own elements are neighbours, and each group's a row, unless global ids are used.
size_t rank_of(const Sources& index) {
  size_t rank = 0;
  for (size_t axis = 0; axis < 3; ++axis) {
    if (index.local_ids[axis]) rank = axis;
    if (index.group_ids[axis] && !index.local_ids[axis]) rank = axis + 1;
  }
  return rank;
}

}  // namespace

bool Sources::add(const Sources& other) {
  const auto size = [this] {
    return parameters.size() + local_ids.count() + group_ids.count() + tile_axes.count() +
           (changes ? 1 : 0) + constants.size();
  };
  const size_t before = size();
  parameters.insert(other.parameters.begin(), other.parameters.end());
  local_ids |= other.local_ids;
  group_ids |= other.group_ids;
  tile_axes |= other.tile_axes;
  changes = changes || other.changes;
  for (const int64_t constant : other.constants) {
    if (constants.size() < kMostConstants) constants.insert(constant);
  }
  return size() != before;
}

Dataflow::Dataflow(const Tree& tree, DeclId kernel)
    : tree_(tree),
      kernel_(kernel),
      functions_{kernel},
      values_(tree.exprs.size()),
      variables_(tree.decls.size()),
      roles_(tree[kernel].members.size()) {
  for (size_t position = 0; position < roles_.size(); ++position) {
    variables_[static_cast<size_t>(tree[kernel].members[position])].parameters = {position};
  }
  for (size_t done = 0; done < functions_.size(); ++done) {
    const size_t first = statements_.size();
    collect(tree[functions_[done]].body, StmtId::None);
    for (const StmtId id : std::span(statements_).subspan(first)) {
      if (tree[id].kind == StmtKind::Return)
        bindings_.emplace_back(functions_[done], tree[id].expr);
    }
  }
  for (int round = 0; round < kMostRounds && propagate(); ++round) {
  }
  for (const auto& [id, owner] : expressions_) {
    note_roles(tree[id]);
    everything_.add(of(id));
  }
}

void Dataflow::collect(StmtId id, StmtId parent) {
  if (id == StmtId::None) return;
  const Stmt& statement = tree_[id];
  parents_[id] = parent;
  if (statement.expr != ExprId::None || statement.kind == StmtKind::Declaration)
    statements_.push_back(id);
  for (const DeclId declared : statement.decls) {
    if (tree_[declared].initializer == ExprId::None) continue;
    collect(tree_[declared].initializer, id);
    bindings_.emplace_back(declared, tree_[declared].initializer);
  }
  collect(statement.init, parent);
  collect(statement.expr, id);
  collect(statement.step, id);
  for (const StmtId child : statement.children) collect(child, id);
  collect(statement.body, id);
  collect(statement.otherwise, id);
}

void Dataflow::collect(ExprId id, StmtId owner) {
  if (id == ExprId::None) return;
  const Expr& expression = tree_[id];
  for (const ExprId operand : expression.operands) collect(operand, owner);
  collect(expression.body, owner);
  expressions_.emplace_back(id, owner);
  if (expression.kind != ExprKind::Call) return;
  if (std::ranges::count(functions_, expression.decl) == 0) functions_.push_back(expression.decl);
  const std::vector<DeclId>& parameters = tree_[expression.decl].members;
  for (size_t i = 0; i < std::min(parameters.size(), expression.operands.size()); ++i) {
    bindings_.emplace_back(parameters[i], expression.operands[i]);
  }
}

bool Dataflow::propagate() {
  std::map<ExprId, std::vector<DeclId>> bound_to;
  for (const auto& [declared, value] : bindings_) bound_to[value].push_back(declared);
  bool changed = false;
  for (const auto& [id, owner] : expressions_) {
    const Expr& expression = tree_[id];
    Sources& value = values_[static_cast<size_t>(id)];
    value = evaluate(expression);
    if (expression.kind == ExprKind::Assign || is_step(expression.op)) {
      value.changes = value.changes || expression.op != Operator::None;
      changed = assign(expression.operands[0], value) || changed;
    }
    if (const auto found = bound_to.find(id); found != bound_to.end()) {
      for (const DeclId declared : found->second) {
        changed = variables_[static_cast<size_t>(declared)].add(value) || changed;
      }
    }
  }
  return changed;
}

Sources Dataflow::evaluate(const Expr& expression) const {
  const Type& type = tree_[expression.type];
  if (expression.kind == ExprKind::Literal) {
    const bool is_useful = is_integer(type.numeric.scalar) && expression.bits <= kLargestConstant;
    return is_useful ? Sources{.constants = {static_cast<int64_t>(expression.bits)}} : Sources{};
  }
  if (expression.kind == ExprKind::Name || expression.kind == ExprKind::Call) {
    return variables_[static_cast<size_t>(expression.decl)];
  }
  Sources sources =
      expression.kind == ExprKind::BuiltinCall ? ids_read_by(tree_, expression) : Sources{};
  if (expression.text.starts_with("get_") && !expression.text.starts_with("get_image_"))
    return sources;
  for (const ExprId operand : expression.operands) sources.add(of(operand));
  // What a buffer holds does not depend on the numbers that its address was made from.
  const bool reads_buffer =
      (expression.kind == ExprKind::Cast && expression.cast == CastKind::Load &&
       tree_.type_of(expression.operands[0]).space != AddressSpace::Private) ||
      expression.text.starts_with("vload") || expression.text.starts_with("read_image");
  if (reads_buffer) {
    std::erase_if(sources.parameters, [this](size_t position) { return !is_data(position); });
    sources.constants.clear();
  }
  return sources;
}

// A part of an array or struct stands for the whole. What is stored through a pointer is lost.
bool Dataflow::assign(ExprId target, const Sources& value) {
  const Expr* place = &tree_[as_written(tree_, target)];
  const bool is_whole = place->kind == ExprKind::Name;
  while (place->kind != ExprKind::Name && !place->operands.empty()) {
    place = &tree_[as_written(tree_, place->operands[0])];
  }
  if (place->kind != ExprKind::Name || (!is_whole && tree_[place->type].kind == TypeKind::Pointer))
    return false;
  return variables_[static_cast<size_t>(place->decl)].add(value);
}

bool Dataflow::is_data(size_t position) const {
  const TypeKind kind = tree_.type_of(tree_[kernel_].members[position]).kind;
  return kind == TypeKind::Pointer || kind == TypeKind::Image;
}

bool Dataflow::varies(const Sources& sources) const {
  return sources.changes || sources.local_ids.any() || sources.group_ids.any() ||
         std::ranges::any_of(sources.parameters,
                             [this](size_t position) { return is_data(position); });
}

template <typename Note>
void Dataflow::note_if_uniform(ExprId uniform, ExprId varying, const Note& note) {
  if (varies(of(uniform)) || !varies(of(varying))) return;
  for (const size_t position : of(uniform).parameters) note(roles_[position], of(varying));
}

void Dataflow::note_roles(const Expr& expression) {
  const std::vector<ExprId>& operands = expression.operands;
  if (expression.kind == ExprKind::Cast && expression.cast == CastKind::Pointer)
    note_view(expression);
  if (operands.size() < 2) return;
  const std::string_view name = expression.text;
  const auto bounds = [](Role& role, const Sources& /*index*/) { role.bounds = true; };
  const auto scales = [](Role& role, const Sources& index) {
    role.scales = true;
    role.rank = std::max(role.rank, rank_of(index));
  };
  if (is_comparison(expression.op) || name == "min" || name == "max" || name == "clamp") {
    for (const ExprId operand : operands) {
      for (const size_t position : of(operand).parameters) roles_[position].is_compared = true;
    }
    for (const ExprId other : std::span(operands).subspan(1))
      note_if_uniform(other, operands[0], bounds);
    note_if_uniform(operands[0], operands[1], bounds);
  } else if (expression.op == Operator::Multiply || name == "mul24" || name == "mad24") {
    note_if_uniform(operands[0], operands[1], scales);
    note_if_uniform(operands[1], operands[0], scales);
  } else if (expression.op == Operator::Divide || expression.op == Operator::Remainder) {
    for (const size_t position : of(operands[1]).parameters) roles_[position].divides = true;
  } else if (expression.op == Operator::Subtract && expression.kind == ExprKind::Binary) {
    note_if_uniform(operands[0], operands[1], bounds);  // it is counted down from
  }
  if (expression.kind == ExprKind::Index || expression.op == Operator::Add ||
      expression.op == Operator::Subtract) {
    note_address(operands[0], operands[1]);
    note_address(operands[1], operands[0]);
  }
  if (name.starts_with("vload") || name.starts_with("vstore")) {
    for (const size_t position : of(operands[operands.size() - 2]).parameters)
      roles_[position].in_address = true;
  }
}

void Dataflow::note_address(ExprId pointer, ExprId amount) {
  const Type& type = tree_.type_of(pointer);
  if (type.kind != TypeKind::Pointer) return;
  for (const size_t position : of(amount).parameters) {
    roles_[position].in_address = true;
    roles_[position].in_byte_address =
        roles_[position].in_byte_address || is_bytes(tree_[type.element]);
  }
}

// Floating types come first, since ranges can only be compared in their own type.
void Dataflow::note_view(const Expr& cast) {
  const Type& view = tree_[tree_[cast.type].element];
  if (is_bytes(view) || view.size == 0) return;
  const auto holds_floats = [](const Type& type) {
    return type.kind == TypeKind::Numeric && is_floating(type.numeric.scalar);
  };
  for (const size_t position : of(cast.operands[0]).parameters) {
    const Type& parameter = tree_.type_of(tree_[kernel_].members[position]);
    if (parameter.kind != TypeKind::Pointer || !is_bytes(tree_[parameter.element])) continue;
    const Type*& kept = roles_[position].viewed_as;
    if (kept == nullptr ||
        (kept->kind == TypeKind::Numeric && !holds_floats(*kept) && holds_floats(view)))
      kept = &view;
  }
}

std::vector<StmtId> Dataflow::statements_on(int line) const {
  std::vector<StmtId> found;
  for (const auto& [id, owner] : expressions_) {
    if (static_cast<int>(tree_[id].place.line) == line && std::ranges::count(found, owner) == 0) {
      found.push_back(owner);
    }
  }
  return found;
}

Sources Dataflow::sources_on(int line) const {
  Sources sources;
  for (const auto& [id, owner] : expressions_) {
    if (static_cast<int>(tree_[id].place.line) == line) sources.add(of(id));
  }
  return sources;
}

Sources Dataflow::guards_of(StmtId statement, bool only_nearest) const {
  Sources sources;
  for (StmtId inner = statement; parents_.at(inner) != StmtId::None; inner = parents_.at(inner)) {
    const Stmt& outer = tree_[parents_.at(inner)];
    if (outer.expr != ExprId::None) sources.add(of(outer.expr));
    // An earlier `if` in the block may leave it.
    for (const StmtId earlier : outer.children) {
      if (earlier == inner) break;
      if (tree_[earlier].kind == StmtKind::If) sources.add(of(tree_[earlier].expr));
    }
    if (only_nearest && !sources.parameters.empty()) break;
  }
  if (tree_[statement].kind == StmtKind::Case) sources.add(of(tree_[statement].expr));
  return sources;
}

}  // namespace clhunt::oracle::inference
