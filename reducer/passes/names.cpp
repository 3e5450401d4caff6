// Gives everything a short name that depends only on its role and order, so that two cases of one
// bug tend to end as the same text.

#include <algorithm>
#include <map>
#include <set>

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {
namespace {

using Renaming = std::map<std::string, std::string, std::less<>>;

bool is_member_name(const ParsedCase& program, const Token& token) {
  const std::string_view before = program.token_before(token.offset).text;
  return before == "." || before == "->";
}

// The names to choose from; after the last come numbered forms of the first.
std::vector<std::string_view> names_for(const ParsedCase& program, DeclId id) {
  const Decl& decl = program[id];
  switch (decl.kind) {
    case DeclKind::Function: return {id == program.kernel() ? "k" : "fn"};
    case DeclKind::Struct:
    case DeclKind::Union:
    case DeclKind::Enum: return {"S"};
    case DeclKind::Typedef: return {"T"};
    case DeclKind::Enumerator: return {"E"};
    case DeclKind::Field: return {"m"};
    case DeclKind::Label: return {"label"};
    default: break;
  }
  if (const Argument* argument = find_argument(program.test(), decl.name);
      argument != nullptr && memory_of(*argument) != nullptr && decl.parent == program.kernel()) {
    const bool is_read = std::ranges::all_of(program.uses(id), [&](ExprId use) {
      const ExprId element = program.written_parent(use);
      return element != ExprId::None && program[element].is_lvalue &&
             program.reader(whole_access(program, element)) != ExprId::None;
    });
    const bool is_const = program.tree().type_of(id).kind == TypeKind::Pointer &&
                          program[program.tree().type_of(id).element].is_const;
    return {is_read || is_const ? "in" : "out"};
  }
  const StmtId statement = program.statement_of(id);
  if (statement != StmtId::None && program[program.parent(statement)].init == statement)
    return {"i", "j", "l"};
  return {"a", "b", "c", "d", "e", "f", "g", "h"};
}

std::vector<DeclId> renamable(const ParsedCase& program, bool with_kernel) {
  std::set<std::string, std::less<>> fixed;  // words that also mean something of OpenCL's
  for (const ExprId id : program.expressions()) {
    if (program[id].kind == ExprKind::Swizzle || program[id].kind == ExprKind::BuiltinCall) {
      fixed.insert(program.text(program[id].name_range));
    }
  }
  if (!with_kernel) fixed.insert(program.test().kernel);
  std::vector<DeclId> found;
  for (size_t index = 0; index < program.tree().decls.size(); ++index) {
    const Decl& decl = program.tree().decls[index];
    const bool is_variable = decl.kind == DeclKind::Variable || decl.kind == DeclKind::Parameter;
    const bool is_written = !decl.name.empty() && program.text(decl.name_range) == decl.name;
    if (is_written && (is_variable || !fixed.contains(decl.name)))
      found.push_back(static_cast<DeclId>(index));
  }
  std::ranges::sort(found, {}, [&](DeclId id) { return program[id].name_range.begin; });
  return found;
}

Renaming choose_names(const ParsedCase& program, const std::vector<DeclId>& decls) {
  std::set<std::string, std::less<>> taken;
  for (const Token& token : program.tokens()) taken.emplace(token.text);
  for (const DeclId id : decls) taken.erase(program[id].name);
  Renaming renaming;
  for (const DeclId id : decls) {
    if (renaming.contains(program[id].name)) continue;
    const std::vector<std::string_view> choices = names_for(program, id);
    std::string name;
    for (size_t attempt = 0; name.empty() || taken.contains(name); ++attempt) {
      name = attempt < choices.size()
                 ? std::string(choices[attempt])
                 : std::string(choices[0]) + std::to_string(attempt - choices.size() + 2);
    }
    taken.insert(name);
    renaming.emplace(program[id].name, name);
  }
  return renaming;
}

Change rename_all(const ParsedCase& program, bool with_kernel) {
  const std::vector<DeclId> decls = renamable(program, with_kernel);
  const Renaming renaming = choose_names(program, decls);
  std::set<std::string_view> fields;
  for (const DeclId id : decls) {
    if (program[id].kind == DeclKind::Field) fields.insert(program[id].name);
  }
  Change change{.bonus = with_kernel ? 3.0 : 2.0,
                .subject = "names",
                .variant = with_kernel ? "all" : "most"};
  for (const Token& token : program.tokens()) {
    const auto found = renaming.find(token.text);
    if (found == renaming.end() || found->second == token.text || token.in_directive) continue;
    if (fields.contains(token.text) || !is_member_name(program, token))
      change.edits.push_back({range_of(token), found->second});
  }
  change.adjust = [renaming](KernelRun& test) {
    const auto rename = [&](std::string& name) {
      if (renaming.contains(name)) name = renaming.at(name);
    };
    rename(test.kernel);
    for (Argument& argument : test.arguments) rename(argument.name);
    for (Expectation& expectation : test.expectations) rename(expectation.name);
  };
  return change;
}

}  // namespace

Changes canonical_names(const ParsedCase& program) {
  // A driver's message, and so the signature, may hold the kernel's name.
  Changes changes = {rename_all(program, true), rename_all(program, false)};
  std::erase_if(changes, [](const Change& change) { return change.edits.empty(); });
  return changes;
}

}  // namespace clhunt::reducer
