#include "reducer/source/unset_reads.hpp"

#include <algorithm>

#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {
namespace {

bool is_read(const ParsedCase& parsed, ExprId use) {
  const ExprId store = store_through(parsed, use);
  if (store != ExprId::None) return parsed[store].op != Operator::None;
  return parsed.reader(whole_access(parsed, use)) != ExprId::None;
}

// The first use that does not read it may set it, once its statement is over.
bool is_read_first(const ParsedCase& parsed, const std::vector<ExprId>& uses) {
  const StmtId first = parsed.statement_of(uses.front());
  const bool ends_alone = parsed[first].kind == StmtKind::Expression;
  return std::ranges::any_of(uses, [&](ExprId use) {
    return (use == uses.front() || (ends_alone && parsed.statement_of(use) == first)) &&
           is_read(parsed, use);
  });
}

bool ran_without_value(const ParsedCase& parsed, ExprId use) {
  const ExprId access = whole_access(parsed, use);
  const Type& type = parsed.tree().type_of(access);
  return type.kind == TypeKind::Numeric && is_integer(type.numeric.scalar) && parsed.ran(access) &&
         parsed.first_value(access).empty();
}

}  // namespace

size_t count_unset_reads(const ParsedCase& parsed) {
  return std::ranges::count_if(parsed.declarations(DeclKind::Variable), [&](DeclId id) {
    const std::vector<ExprId>& uses = parsed.uses(id);
    if (parsed[id].initializer != ExprId::None || parsed[id].has_program_lifetime || uses.empty() ||
        parsed.tree().type_of(id).space != AddressSpace::Private) {
      return false;
    }
    return is_read_first(parsed, uses) ||
           std::ranges::any_of(uses, [&](ExprId use) { return ran_without_value(parsed, use); });
  });
}

}  // namespace clhunt::reducer
