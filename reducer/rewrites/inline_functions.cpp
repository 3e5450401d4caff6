// Inlines a helper function at each of its calls.

#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/inlining.hpp"
#include "reducer/source/layout.hpp"

namespace clhunt::reducer {
namespace {

// Statements that were put together from pieces need laying out.
void lay_out_statements(const Program& program, Edit& edit) {
  if (edit.text.find(';') == std::string::npos) return;
  const std::string indent = indent_at(program, edit.range.begin);
  std::string text;
  for (const char c : lay_out(edit.text)) text += c == '\n' ? "\n" + indent : std::string(1, c);
  edit.text = text.substr(0, text.size() - indent.size() - 1);
}

}  // namespace

Rewrites inline_functions(const Program& program) {
  Rewrites rewrites;
  for (const DeclId function : program.declarations(DeclKind::Function)) {
    Edits edits;
    for (const ExprId call : program.uses(function))
      append(edits, inline_call(program, call).value_or(Edits{}));
    for (Edit& edit : edits) lay_out_statements(program, edit);
    if (!edits.empty()) rewrites.push_back({"inline " + program[function].name, std::move(edits)});
  }
  return rewrites;
}

}  // namespace clhunt::reducer
