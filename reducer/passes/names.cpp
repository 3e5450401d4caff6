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

bool is_member_name(const ParsedCase& parsed, const Token& token) {
  const std::string_view before = parsed.token_before(token.offset).text;
  return before == "." || before == "->";
}

// The names to choose from; after the last come numbered forms of the first.
std::vector<std::string_view> names_for(const ParsedCase& parsed, DeclId id) {
  const Decl& decl = parsed[id];
  switch (decl.kind) {
    case DeclKind::Function: return {id == parsed.kernel() ? "k" : "fn"};
    case DeclKind::Struct:
    case DeclKind::Union:
    case DeclKind::Enum: return {"S"};
    case DeclKind::Typedef: return {"T"};
    case DeclKind::Enumerator: return {"E"};
    case DeclKind::Field: return {"m"};
    case DeclKind::Label: return {"label"};
    default: break;
  }
  if (const Argument* argument = find_argument(parsed.test(), decl.name);
      argument != nullptr && memory_of(*argument) != nullptr && decl.parent == parsed.kernel()) {
    const bool is_read = std::ranges::all_of(parsed.uses(id), [&](ExprId use) {
      const ExprId element = parsed.written_parent(use);
      return element != ExprId::None && parsed[element].is_lvalue &&
             parsed.reader(whole_access(parsed, element)) != ExprId::None;
    });
    const bool is_const = parsed.tree().type_of(id).kind == TypeKind::Pointer &&
                          parsed[parsed.tree().type_of(id).element].is_const;
    return {is_read || is_const ? "in" : "out"};
  }
  const StmtId statement = parsed.statement_of(id);
  if (statement != StmtId::None && parsed[parsed.parent(statement)].init == statement)
    return {"i", "j", "l"};
  return {"a", "b", "c", "d", "e", "f", "g", "h"};
}

std::vector<DeclId> renamable(const ParsedCase& parsed, bool with_kernel) {
  std::set<std::string, std::less<>> fixed;  // words that also mean something of OpenCL's
  for (const ExprId id : parsed.expressions()) {
    if (parsed[id].kind == ExprKind::Swizzle || parsed[id].kind == ExprKind::BuiltinCall) {
      fixed.insert(parsed.text(parsed[id].name_range));
    }
  }
  if (!with_kernel) fixed.insert(parsed.test().kernel);
  std::vector<DeclId> found;
  for (size_t index = 0; index < parsed.tree().decls.size(); ++index) {
    const Decl& decl = parsed.tree().decls[index];
    const bool is_variable = decl.kind == DeclKind::Variable || decl.kind == DeclKind::Parameter;
    const bool is_written = !decl.name.empty() && parsed.text(decl.name_range) == decl.name;
    if (is_written && (is_variable || !fixed.contains(decl.name)))
      found.push_back(static_cast<DeclId>(index));
  }
  std::ranges::sort(found, {}, [&](DeclId id) { return parsed[id].name_range.begin; });
  return found;
}

Renaming choose_names(const ParsedCase& parsed, const std::vector<DeclId>& decls) {
  std::set<std::string, std::less<>> taken;
  for (const Token& token : parsed.tokens()) taken.emplace(token.text);
  for (const DeclId id : decls) taken.erase(parsed[id].name);
  Renaming renaming;
  for (const DeclId id : decls) {
    if (renaming.contains(parsed[id].name)) continue;
    const std::vector<std::string_view> choices = names_for(parsed, id);
    std::string name;
    for (size_t attempt = 0; name.empty() || taken.contains(name); ++attempt) {
      name = attempt < choices.size()
                 ? std::string(choices[attempt])
                 : std::string(choices[0]) + std::to_string(attempt - choices.size() + 2);
    }
    taken.insert(name);
    renaming.emplace(parsed[id].name, name);
  }
  return renaming;
}

Change rename_all(const ParsedCase& parsed, bool with_kernel) {
  const std::vector<DeclId> decls = renamable(parsed, with_kernel);
  const Renaming renaming = choose_names(parsed, decls);
  std::set<std::string_view> fields;
  for (const DeclId id : decls) {
    if (parsed[id].kind == DeclKind::Field) fields.insert(parsed[id].name);
  }
  Change change{.bonus = with_kernel ? 3.0 : 2.0,
                .subject = "names",
                .variant = with_kernel ? "all" : "most"};
  for (const Token& token : parsed.tokens()) {
    const auto found = renaming.find(token.text);
    if (found == renaming.end() || found->second == token.text || token.in_directive) continue;
    if (fields.contains(token.text) || !is_member_name(parsed, token))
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

Changes canonical_names(const ParsedCase& parsed) {
  // A driver's message, and so the signature, may hold the kernel's name.
  Changes changes = {rename_all(parsed, true), rename_all(parsed, false)};
  std::erase_if(changes, [](const Change& change) { return change.edits.empty(); });
  return changes;
}

}  // namespace clhunt::reducer
