// if and switch.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

Statement some_branch(Builder& b, int chained) {
  const Expr test = some_condition(b);
  Block body = branch_of(b, test, [&] { emit_statements(b, 2); });
  Block otherwise;
  if (b.random.chance(40)) {
    otherwise = branch_of(b, test, [&] {
      if (chained < 2 && !b.is_full() && b.random.chance(25))
        return b.emit(some_branch(b, chained + 1));
      emit_statements(b, 2);
    });
  }
  return if_then(test, std::move(body), std::move(otherwise));
}

// Either every value of a masked selector, or a few values and a default.
std::vector<std::string> some_labels(Builder& b, int values, bool complete) {
  std::vector<std::string> labels;
  for (int value = 0; value < values; ++value) {
    if (complete || b.random.below(values) < 3) labels.push_back("case " + std::to_string(value));
  }
  if (labels.empty() || (!complete && b.random.chance(70))) labels.emplace_back("default");
  if (b.random.chance(20)) b.random.shuffle(labels);
  return labels;
}

}  // namespace

bool branch_statement(Builder& b) {
  if (!b.can_nest()) return false;
  b.emit(some_branch(b, 0));
  return true;
}

bool switch_statement(Builder& b) {
  if (!b.can_nest()) return false;
  const bool complete = b.random.chance(45);
  const int values = complete ? b.random.one_of({3, 4, 4, 4}) : b.random.one_of({4, 5, 8, 16});
  const NumericType type = b.random.chance(70) ? kUInt : NumericType{some_integer(b)};
  Expr source = b.random.chance(25) ? uniform_expression(b, type, 0) : expression(b, type, 0);
  const Expr selector = without_idle_cast(fit(b, std::move(source), Range::up_to(values - 1)));
  Block arms;
  for (std::string& label : some_labels(b, values, complete)) {
    Block body = branch_of(b, selector, [&] {
      b.control().break_to.reset();  // here it would leave the switch
      b.random.chance(60) ? emit_update(b) : emit_statements(b, 2);
    });
    if (b.random.chance(85) || body.empty()) body.push_back(jump("break"));
    arms.push_back({Statement::Form::Case, std::move(label), {}, std::move(body)});
  }
  b.emit(Statement{Statement::Form::Switch, "", {selector}, std::move(arms)});
  return true;
}

}  // namespace clhunt::generator
