#include "reducer/source/parsed_case.hpp"

#include <algorithm>
#include <numeric>

#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {

ParsedCase::ParsedCase(KernelRun test, Tree tree, oracle::Judgement judgement)
    : test_(std::move(test)),
      tree_(std::move(tree)),
      is_defined_(judgement.verdict == oracle::Verdict::Defined),
      trace_(std::move(judgement.trace)),
      tokens_(testcase::tokenize(test_.source)),
      partners_(pair_brackets(tokens_)),
      expression_parents_(tree_.exprs.size(), ExprId::None),
      statement_parents_(tree_.stmts.size(), StmtId::None),
      owners_(tree_.exprs.size(), StmtId::None),
      declared_by_(tree_.decls.size(), StmtId::None),
      uses_(tree_.decls.size()) {
  for (const Token& token : tokens_) {
    if (token.kind == TokenKind::Identifier) words_.insert(token.text);
  }
  for (const DeclId id : tree_.top_level) link(id, StmtId::None);
  for (const DeclId id : kernels_of(tree_)) {
    if (tree_[id].name == test_.kernel) kernel_ = id;
  }
}

void ParsedCase::link(DeclId id, StmtId statement) {
  declared_by_[static_cast<size_t>(id)] = statement;
  link(tree_[id].initializer, ExprId::None, statement);
  link(tree_[id].body, StmtId::None);
}

void ParsedCase::link(StmtId id, StmtId parent) {
  if (id == StmtId::None) return;
  const Stmt& statement = tree_[id];
  statement_parents_[static_cast<size_t>(id)] = parent;
  if (!statement.place.inexact && !statement.place.range.empty()) statements_.push_back(id);
  for (const DeclId decl : statement.decls) link(decl, id);
  link(statement.expr, ExprId::None, id);
  link(statement.step, ExprId::None, id);
  for (const StmtId child : children_of(statement)) link(child, id);
}

void ParsedCase::link(ExprId id, ExprId parent, StmtId owner) {
  if (id == ExprId::None) return;
  const Expr& expr = tree_[id];
  expression_parents_[static_cast<size_t>(id)] = parent;
  owners_[static_cast<size_t>(id)] = owner;
  if (is_editable(id)) expressions_.push_back(id);
  if (expr.decl != DeclId::None && expr.kind != ExprKind::InitList) {
    uses_[static_cast<size_t>(expr.decl)].push_back(id);
  }
  for (const ExprId operand : expr.operands) link(operand, id, owner);
  link(expr.body, owner);
}

bool ParsedCase::is_editable(ExprId id) const {
  const Expr& expr = tree_[id];
  return !expr.is_implicit && !expr.place.inexact && !expr.place.range.empty() &&
         expr.kind != ExprKind::Zero;
}

std::vector<DeclId> ParsedCase::declarations(DeclKind kind) const {
  std::vector<DeclId> found;
  for (size_t index = 0; index < tree_.decls.size(); ++index) {
    const Decl& decl = tree_.decls[index];
    if (decl.kind == kind && !decl.place.inexact && !decl.place.range.empty()) {
      found.push_back(static_cast<DeclId>(index));
    }
  }
  std::ranges::sort(found, {}, [this](DeclId id) { return tree_[id].name_range.begin; });
  return found;
}

Range ParsedCase::range(StmtId id) const {
  Range range = tree_[id].place.range;
  // Clang starts a loop with an unroll pragma after the # sign.
  size_t first = token_index(range.begin);
  if (first == tokens_.size() || !tokens_[first].in_directive) return range;
  while (first > 0 && tokens_[first].text != "#") --first;
  range.begin = range_of(tokens_[first]).begin;
  return range;
}

size_t ParsedCase::token_index(size_t offset) const {
  return std::ranges::lower_bound(tokens_, offset, {}, &Token::offset) - tokens_.begin();
}

std::span<const Token> ParsedCase::tokens_in(Range range) const {
  const size_t first = token_index(range.begin);
  return std::span(tokens_).subspan(first, std::max(first, token_index(range.end)) - first);
}

Token ParsedCase::token_before(size_t offset) const {
  const size_t index = token_index(offset);
  return index > 0 ? tokens_[index - 1] : Token{TokenKind::Punctuation, "", 0, false};
}

Token ParsedCase::token_after(size_t offset) const {
  const size_t index = token_index(offset);
  if (index < tokens_.size()) return tokens_[index];
  return {TokenKind::Punctuation, "", test_.source.size(), false};
}

ExprId ParsedCase::written_parent(ExprId id) const {
  ExprId above = parent(id);
  while (above != ExprId::None && tree_[above].is_implicit) above = parent(above);
  return above;
}

DeclId ParsedCase::function_of(StmtId id) const {
  if (id == StmtId::None) return DeclId::None;
  while (parent(id) != StmtId::None) id = parent(id);
  const auto found =
      std::ranges::find(tree_.top_level, id, [this](DeclId decl) { return tree_[decl].body; });
  return found == tree_.top_level.end() ? DeclId::None : *found;
}

ExprId ParsedCase::reader(ExprId id) const {
  if (!tree_[id].is_lvalue) return id;
  ExprId above = parent(id);
  while (above != ExprId::None && tree_[above].kind == ExprKind::Paren) above = parent(above);
  const bool loads = above != ExprId::None && tree_[above].kind == ExprKind::Cast &&
                     tree_[above].cast == CastKind::Load;
  return loads ? above : ExprId::None;
}

Lanes ParsedCase::constant_value(ExprId id) const {
  const auto index = static_cast<size_t>(reader(id));
  return trace_ && index < trace_->constant_value.size() ? trace_->constant_value[index] : Lanes{};
}

Lanes ParsedCase::first_value(ExprId id) const {
  const auto index = static_cast<size_t>(reader(id));
  return trace_ && index < trace_->first_value.size() ? trace_->first_value[index] : Lanes{};
}

bool ParsedCase::ran(ExprId id) const {
  const auto index = static_cast<size_t>(reader(id));
  return trace_ && index < trace_->expression_ran.size() && trace_->expression_ran[index];
}

std::optional<uint64_t> ParsedCase::runs(StmtId id) const {
  const auto index = static_cast<size_t>(id);
  if (!trace_ || index >= trace_->statement_runs.size()) return std::nullopt;
  return trace_->statement_runs[index];
}

std::vector<size_t> pair_brackets(const std::vector<Token>& tokens) {
  constexpr std::string_view kOpening = "([{";
  constexpr std::string_view kClosing = ")]}";
  std::vector<size_t> partners(tokens.size());
  std::iota(partners.begin(), partners.end(), 0);
  std::vector<size_t> open;
  for (size_t index = 0; index < tokens.size(); ++index) {
    const char sign = tokens[index].text.front();
    if (kOpening.find(sign) != std::string_view::npos) {
      open.push_back(index);
    } else if (!open.empty() && kClosing[kOpening.find(tokens[open.back()].text[0])] == sign) {
      std::swap(partners[index], partners[open.back()]);
      open.pop_back();
    }
  }
  return partners;
}

size_t directive_end(const std::vector<Token>& tokens, size_t index) {
  ++index;
  while (index < tokens.size() && tokens[index].in_directive && !tokens[index].starts_line) ++index;
  return index;
}

}  // namespace clhunt::reducer
