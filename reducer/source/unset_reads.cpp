#include "reducer/source/unset_reads.hpp"

#include <algorithm>

#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {
namespace {

bool is_read(const ParsedCase& program, ExprId use) {
  const ExprId store = store_through(program, use);
  if (store != ExprId::None) return program[store].op != Operator::None;
  return program.reader(whole_access(program, use)) != ExprId::None;
}

// The first use that does not read it may set it, once its statement is over.
bool is_read_first(const ParsedCase& program, const std::vector<ExprId>& uses) {
  const StmtId first = program.statement_of(uses.front());
  const bool ends_alone = program[first].kind == StmtKind::Expression;
  return std::ranges::any_of(uses, [&](ExprId use) {
    return (use == uses.front() || (ends_alone && program.statement_of(use) == first)) &&
           is_read(program, use);
  });
}

bool ran_without_value(const ParsedCase& program, ExprId use) {
  const ExprId access = whole_access(program, use);
  const Type& type = program.tree().type_of(access);
  return type.kind == TypeKind::Numeric && is_integer(type.numeric.scalar) && program.ran(access) &&
         program.first_value(access).empty();
}

}  // namespace

size_t count_unset_reads(const ParsedCase& program) {
  return std::ranges::count_if(program.declarations(DeclKind::Variable), [&](DeclId id) {
    const std::vector<ExprId>& uses = program.uses(id);
    if (program[id].initializer != ExprId::None || program[id].has_program_lifetime ||
        uses.empty() || program.tree().type_of(id).space != AddressSpace::Private) {
      return false;
    }
    return is_read_first(program, uses) ||
           std::ranges::any_of(uses, [&](ExprId use) { return ran_without_value(program, use); });
  });
}

}  // namespace clhunt::reducer
