// Copies Clang's AST into our own tree. Types and declarations are in import_declarations.cpp,
// statements and expressions in import_code.cpp.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>
#include <clang/AST/TypeLoc.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

#include <map>

#include "syntax/helper/compiler.hpp"

namespace clhunt::syntax::helper {

class Importer {
 public:
  Importer(clang::ASTContext& context, Tree& tree)
      : context_(context), sources_(context.getSourceManager()), tree_(tree) {}

  void import_unit();

 private:
  Place place(clang::SourceRange range);
  // Empty unless exactly these tokens are written in the source.
  Range written_range(clang::SourceRange range);
  // Extends the place over the next token, which must be `sign`.
  void include_next(char sign, Place& place) const;
  // Clang ends `(int4)(1)` before its last bracket, and so too all that ends with it.
  void extend_to_cover(ExprId last, Place& place) const;
  Attribute attribute(const clang::Attr& attribute);

  TypeId type(clang::QualType qualified);
  void describe_shape(const clang::Type& canonical, Type& result);
  // Records the mention of the type's name, and gives its range.
  Range spelled_type(const clang::TypeSourceInfo* written);

  DeclId decl(const clang::Decl* declaration);
  void describe_function(const clang::FunctionDecl& function, Decl& result);
  void describe_variable(const clang::VarDecl& variable, Decl& result);
  void describe_tag(const clang::TagDecl& tag, Decl& result);
  // Also imports the body or initialiser, which references alone do not.
  DeclId define(const clang::Decl* declaration);

  StmtId stmt(const clang::Stmt* statement);
  void describe(const clang::Stmt& statement, Stmt& result);
  StmtId attributed(const clang::AttributedStmt& statement);

  ExprId expr(const clang::Expr* expression);
  void describe(const clang::Expr& expression, Expr& result);
  void describe_cast(const clang::CastExpr& cast, Expr& result);
  void describe_as_type(const clang::AsTypeExpr& as_type, Expr& result);
  void describe_binary(const clang::BinaryOperator& binary, Expr& result);
  void describe_call(const clang::CallExpr& call, Expr& result);
  void describe_list(const clang::InitListExpr& list, Expr& result);
  void describe_compound_literal(const clang::CompoundLiteralExpr& literal, Expr& result);
  void describe_layout(const clang::Expr& expression, Expr& result);
  void describe_unsupported(const clang::Expr& expression, std::string what, Expr& result);
  void mention_designators(const clang::InitListExpr& list);
  void settle_value_category(Expr& result) const;

  clang::ASTContext& context_;
  const clang::SourceManager& sources_;
  Tree& tree_;
  std::map<std::pair<const void*, uint32_t>, TypeId> types_;  // by canonical type and alignment
  llvm::DenseMap<const clang::Decl*, DeclId> decls_;
  int depth_ = 0;
};

}  // namespace clhunt::syntax::helper
