// A case with its tokens, its syntax tree and what the oracle saw when it ran: all that a pass or
// a rewrite may look at.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "oracle/judgement.hpp"
#include "syntax/tree.hpp"
#include "testcase/case.hpp"
#include "testcase/tokens.hpp"

namespace clhunt::reducer {

using namespace syntax;
using testcase::Token;
using testcase::TokenKind;
using Lanes = std::vector<uint64_t>;

inline Range range_of(const Token& token) {
  const auto begin = static_cast<uint32_t>(token.offset);
  return {begin, begin + static_cast<uint32_t>(token.text.size())};
}

class ParsedCase {
 public:
  // The tree of a source that Clang rejects is empty.
  ParsedCase(KernelRun test, Tree tree, oracle::Judgement judgement = {});
  ParsedCase(const ParsedCase&) = delete;  // the tokens point into the source
  ParsedCase& operator=(const ParsedCase&) = delete;

  const KernelRun& test() const { return test_; }
  const Tree& tree() const { return tree_; }
  const std::vector<Token>& tokens() const { return tokens_; }
  bool is_defined() const { return is_defined_; }
  bool has_word(std::string_view word) const { return words_.contains(word); }
  DeclId kernel() const { return kernel_; }  // None if the case names no kernel of the source

  template <typename Id>
  const auto& operator[](Id id) const {
    return tree_[id];
  }

  // The nodes that have a text of their own, which can be replaced. Parents come first.
  const std::vector<ExprId>& expressions() const { return expressions_; }
  const std::vector<StmtId>& statements() const { return statements_; }
  std::vector<DeclId> declarations(DeclKind kind) const;
  bool is_editable(ExprId id) const;

  Range range(ExprId id) const { return tree_[id].place.range; }
  Range range(StmtId id) const;
  Range range(DeclId id) const { return tree_[id].place.range; }
  std::string text(Range range) const { return std::string(range.in(test_.source)); }
  template <typename Id>
  std::string text(Id id) const {
    return text(range(id));
  }

  // The first token that starts at or after `offset`.
  size_t token_index(size_t offset) const;
  std::span<const Token> tokens_in(Range range) const;
  // Past either end of the source, an empty token.
  Token token_before(size_t offset) const;
  Token token_after(size_t offset) const;
  // The bracket that pairs with token `index`; `index` itself if there is none.
  size_t partner(size_t index) const { return partners_[index]; }

  ExprId parent(ExprId id) const { return expression_parents_[static_cast<size_t>(id)]; }
  // The parent above any implicit casts.
  ExprId written_parent(ExprId id) const;
  StmtId parent(StmtId id) const { return statement_parents_[static_cast<size_t>(id)]; }
  StmtId statement_of(ExprId id) const { return owners_[static_cast<size_t>(id)]; }
  StmtId statement_of(DeclId id) const { return declared_by_[static_cast<size_t>(id)]; }
  DeclId function_of(StmtId id) const;
  // The names, calls and member accesses that refer to a declaration, in source order.
  const std::vector<ExprId>& uses(DeclId id) const { return uses_[static_cast<size_t>(id)]; }

  // The conversion that reads an l-value; any other expression itself. None if it is not read.
  ExprId reader(ExprId id) const;
  // Each is empty where the oracle saw no such value.
  Lanes constant_value(ExprId id) const;
  Lanes first_value(ExprId id) const;
  bool ran(ExprId id) const;  // of an l-value, whether it was read
  std::optional<uint64_t> runs(StmtId id) const;

 private:
  void link(DeclId id, StmtId statement);
  void link(StmtId id, StmtId parent);
  void link(ExprId id, ExprId parent, StmtId owner);

  KernelRun test_;
  Tree tree_;
  bool is_defined_;
  std::optional<oracle::Trace> trace_;
  std::vector<Token> tokens_;
  std::vector<size_t> partners_;
  std::unordered_set<std::string_view> words_;
  DeclId kernel_ = DeclId::None;
  std::vector<ExprId> expressions_;
  std::vector<StmtId> statements_;
  std::vector<ExprId> expression_parents_;
  std::vector<StmtId> statement_parents_;
  std::vector<StmtId> owners_;
  std::vector<StmtId> declared_by_;
  std::vector<std::vector<ExprId>> uses_;
};

// For each bracket the index of its partner, and for any other token its own index.
std::vector<size_t> pair_brackets(const std::vector<Token>& tokens);

// The index just past the preprocessor line that holds token `index`.
size_t directive_end(const std::vector<Token>& tokens, size_t index);

}  // namespace clhunt::reducer
