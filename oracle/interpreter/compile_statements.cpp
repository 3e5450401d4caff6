#include "oracle/interpreter/compiler.hpp"
#include "syntax/walk.hpp"

namespace clhunt::oracle::interpreter {
namespace {

bool initialiser_names_it(const Tree& tree, DeclId id) {
  bool named = false;
  for_each_expr(tree, tree[id].initializer,
                [&](const Expr& each) { named = named || each.decl == id; });
  return named;
}

// A list zeroes its whole object first, which a device need not do.
bool list_reads_its_variable(const Tree& tree, DeclId id) {
  const ExprId list = tree[id].initializer;
  if (list == ExprId::None || tree[list].kind != ExprKind::InitList) return false;
  bool reads = false;
  for_each_expr(tree, list, [&](const Expr& load) {
    if (load.kind != ExprKind::Cast || load.cast != CastKind::Load) return;
    for_each_expr(tree, load.operands[0],
                  [&](const Expr& each) { reads = reads || each.decl == id; });
  });
  return reads;
}

}  // namespace

void Compiler::statement(StmtId id) {
  if (id == StmtId::None) return;
  const Stmt& current = tree_[id];
  const AtPlace at(*this, current.place);
  const size_t held = code_.temporaries_held();
  const StmtId outer = std::exchange(statement_, id);
  if (current.kind == StmtKind::Label) count_trip(current.label, true);
  if (is_jump_target(current)) code_.bind(label_of(id));
  if (options_.trace) {
    code_.emit({.run = op::trace_statement, .immediate = static_cast<uint64_t>(id)});
  }
  reject_unsequenced(current.expr);
  reject_unsequenced(current.step);
  statement_proper(id);
  statement_ = outer;
  code_.release_temporaries(held);
}

void Compiler::statement_proper(StmtId id) {
  const Stmt& current = tree_[id];
  const auto jump_to = [&](const JumpTarget& target) {
    cross_scopes(id, target.statement);
    code_.jump({.run = op::jump}, target.label);
  };
  switch (current.kind) {
    case StmtKind::Empty: break;
    case StmtKind::Block:
      enter_scope(id, !labelled_.empty());
      for (const StmtId child : current.children) statement(child);
      leave_scope(id);
      break;
    case StmtKind::Declaration:
      for (const DeclId each : current.decls) declaration(each);
      break;
    case StmtKind::Expression: discard(current.expr); break;
    case StmtKind::If: if_statement(current); break;
    case StmtKind::For:
    case StmtKind::While:
    case StmtKind::Do: loop(id); break;
    case StmtKind::Switch: switch_statement(id); break;
    case StmtKind::Case:
    case StmtKind::Default:
    case StmtKind::Label: statement(current.body); break;
    case StmtKind::Goto: goto_statement(id); break;
    case StmtKind::Break: jump_to(breaks_.back()); break;
    case StmtKind::Continue: jump_to(continues_.back()); break;
    case StmtKind::Return: return_statement(id); break;
    case StmtKind::Unsupported: unsupported(current.reason); break;
  }
}

void Compiler::declaration(DeclId id) {
  if (!is_automatic(tree_, id)) return;
  const ExprId initializer = tree_[id].initializer;
  const Location location = locate_variable(id);
  const bool is_sealed = location.in_memory && location.type->is_const;
  // A goto may bring control here twice in one lifetime of the variable.
  const bool may_repeat = !labelled_.empty();
  reject_unsequenced(initializer);
  if (list_reads_its_variable(tree_, id))
    unsupported("a list that reads the variable it initialises");
  if (!location.in_memory && (initializer == ExprId::None || initialiser_names_it(tree_, id))) {
    code_.emit(
        {.run = op::forget, .result = location.base, .width = lanes_in(shape_of(*location.type))});
  } else if (location.in_memory && may_repeat) {
    code_.emit({.run = op::renew_object, .a = location.base});
  }
  if (initializer != ExprId::None) initialise(location, initializer);
  if (is_sealed) code_.emit({.run = op::seal_object, .a = location.base});
  if (initializer != ExprId::None) begin_restrict(id);
}

void Compiler::if_statement(const Stmt& choice) {
  const Label otherwise = code_.new_label();
  const Label end = code_.new_label();
  branch(choice.expr, false, otherwise);
  statement(choice.body);
  if (choice.otherwise != StmtId::None) code_.jump({.run = op::jump}, end);
  code_.bind(otherwise);
  statement(choice.otherwise);
  code_.bind(end);
}

void Compiler::loop(StmtId id) {
  const Stmt& current = tree_[id];
  const Label body = code_.new_label();
  const Label next = code_.new_label();
  const Label test = code_.new_label();
  const Label end = code_.new_label();
  enter_scope(id, false);
  statement(current.init);
  const Register trips = code_.produce({.run = op::move, .a = code_.constant(Lane{})});
  loop_counters_.push_back(trips);
  breaks_.push_back({id, end});
  continues_.push_back({id, next});

  if (current.kind != StmtKind::Do) code_.jump({.run = op::jump}, test);
  code_.bind(body);
  code_.emit({.run = op::iterate, .a = trips});
  statement(current.body);
  code_.bind(next);
  if (current.step != ExprId::None) discard(current.step);
  code_.bind(test);
  if (current.expr == ExprId::None) {
    code_.jump({.run = op::jump}, body);
  } else {
    branch(current.expr, true, body);
  }
  code_.bind(end);

  continues_.pop_back();
  breaks_.pop_back();
  loop_counters_.pop_back();
  leave_scope(id);
}

void Compiler::switch_statement(StmtId id) {
  const Stmt& choice = tree_[id];
  const NumericType shape = shape_of(tree_.type_of(choice.expr));
  const Register subject = value(choice.expr);
  const Label end = code_.new_label();
  const auto skip_if = [&](Comparison comparison, ExprId bound, Label target) {
    const Register other = coerce(value(bound), shape_of(tree_.type_of(bound)), shape);
    jump_if(comparison, shape.scalar, subject, other, target);
  };

  std::vector<StmtId> cases;
  collect_cases(choice.body, cases);
  std::ranges::stable_partition(cases,
                                [&](StmtId each) { return tree_[each].kind == StmtKind::Case; });
  // Even a switch with no cases is a branch on its value.
  jump_if(Comparison::Less, shape.scalar, subject, subject, end);
  for (const StmtId each : cases) {
    const Stmt& option = tree_[each];
    const Label next = code_.new_label();
    if (option.step != ExprId::None) {
      skip_if(Comparison::Less, option.expr, next);
      skip_if(Comparison::Greater, option.step, next);
    } else if (option.kind == StmtKind::Case) {
      skip_if(Comparison::NotEqual, option.expr, next);
    }
    cross_scopes(id, each);
    code_.jump({.run = op::jump}, label_of(each));
    code_.bind(next);
  }
  code_.jump({.run = op::jump}, end);
  breaks_.push_back({id, end});
  statement(choice.body);
  breaks_.pop_back();
  code_.bind(end);
}

void Compiler::collect_cases(StmtId id, std::vector<StmtId>& cases) const {
  if (id == StmtId::None || tree_[id].kind == StmtKind::Switch) return;
  const Stmt& current = tree_[id];
  if (current.kind == StmtKind::Case || current.kind == StmtKind::Default) cases.push_back(id);
  collect_cases(current.body, cases);
  collect_cases(current.otherwise, cases);
  for (const StmtId child : current.children) collect_cases(child, cases);
}

void Compiler::return_statement(StmtId id) {
  const ExprId returned = tree_[id].expr;
  const Type& type = tree_.type_of(function_);
  const Function& current = function(function_);
  if (type.kind == TypeKind::Void) {
    if (returned != ExprId::None) discard(returned);
  } else if (returned == ExprId::None) {
    fail(Problem::MissingReturn, tree_[function_].name + " returns no value");
  } else if (const Register result = value(returned); type.is_aggregate()) {
    code_.emit(
        {.run = op::begin_object, .result = current.result, .immediate = current.result_slot});
    write_whole({&type, current.result, true}, result);
  } else {
    code_.emit({.run = op::pass,
                .result = current.result,
                .a = result,
                .width = lanes_in(shape_of(type))});
  }
  check_may_return();
  cross_scopes(id, StmtId::None);
  code_.emit({.run = op::leave});
}

Register Compiler::statement_expression(const Expr& expression) {
  const Stmt& block = tree_[expression.body];
  const Type& type = tree_[expression.type];
  parents_[static_cast<size_t>(expression.body)] = statement_;
  if (type.kind == TypeKind::Void) {
    statement(expression.body);
    return 0;
  }
  const StmtId last = block.children.back();
  if (tree_[last].kind != StmtKind::Expression) return unsupported("this statement expression");

  const Location result = type.is_aggregate()
                              ? new_temporary_object(type)
                              : Location{&type, code_.temporary(shape_of(type).width)};
  enter_scope(expression.body, !labelled_.empty());
  for (const StmtId child : std::span(block.children).first(block.children.size() - 1)) {
    statement(child);
  }
  const StmtId outer = std::exchange(statement_, last);
  write_whole(result, value(tree_[last].expr));
  statement_ = outer;
  leave_scope(expression.body);
  return result.base;
}

void Compiler::reject_unsequenced(ExprId id) {
  if (id == ExprId::None) return;
  for (const Doubt& doubt : tree_.doubts) {
    if (doubt.kind == DoubtKind::Unsequenced && tree_[id].place.range.contains(doubt.place.range)) {
      fail(Problem::Unsequenced, doubt.message);
    }
  }
}

Label Compiler::label_of(StmtId id) {
  const auto [entry, is_new] = labels_.try_emplace(id);
  if (is_new) entry->second = code_.new_label();
  return entry->second;
}

}  // namespace clhunt::oracle::interpreter
