#include <clang/AST/ExprCXX.h>
#include <llvm/Support/SaveAndRestore.h>

#include "syntax/helper/importer.hpp"

namespace clhunt::syntax::helper {
namespace {

using llvm::dyn_cast;
using llvm::isa;

// Code that walks the tree may recurse this deep: an operator inside each of the brackets that a
// case may nest.
constexpr int kMaxDepth = 4200;
constexpr const char* kTooDeep = "code that is nested this deeply";

Operator unary_operator(clang::UnaryOperatorKind kind) {
  switch (kind) {
    case clang::UO_Plus: return Operator::Plus;
    case clang::UO_Minus: return Operator::Negate;
    case clang::UO_Not: return Operator::Complement;
    case clang::UO_LNot: return Operator::Not;
    case clang::UO_Deref: return Operator::Dereference;
    case clang::UO_AddrOf: return Operator::AddressOf;
    case clang::UO_PreInc: return Operator::PreIncrement;
    case clang::UO_PreDec: return Operator::PreDecrement;
    case clang::UO_PostInc: return Operator::PostIncrement;
    case clang::UO_PostDec: return Operator::PostDecrement;
    default: return Operator::None;
  }
}

Operator binary_operator(clang::BinaryOperatorKind kind) {
  switch (kind) {
    case clang::BO_Add: return Operator::Add;
    case clang::BO_Sub: return Operator::Subtract;
    case clang::BO_Mul: return Operator::Multiply;
    case clang::BO_Div: return Operator::Divide;
    case clang::BO_Rem: return Operator::Remainder;
    case clang::BO_Shl: return Operator::ShiftLeft;
    case clang::BO_Shr: return Operator::ShiftRight;
    case clang::BO_And: return Operator::And;
    case clang::BO_Or: return Operator::Or;
    case clang::BO_Xor: return Operator::Xor;
    case clang::BO_LT: return Operator::Less;
    case clang::BO_GT: return Operator::Greater;
    case clang::BO_LE: return Operator::LessEqual;
    case clang::BO_GE: return Operator::GreaterEqual;
    case clang::BO_EQ: return Operator::Equal;
    case clang::BO_NE: return Operator::NotEqual;
    case clang::BO_LAnd: return Operator::LogicalAnd;
    case clang::BO_LOr: return Operator::LogicalOr;
    case clang::BO_Comma: return Operator::Comma;
    default: return Operator::None;
  }
}

std::optional<CastKind> cast_kind(const clang::CastExpr& cast) {
  switch (cast.getCastKind()) {
    case clang::CK_LValueToRValue: return CastKind::Load;
    case clang::CK_NoOp:
    case clang::CK_NonAtomicToAtomic: return CastKind::Keep;
    case clang::CK_ArrayToPointerDecay: return CastKind::Decay;
    case clang::CK_IntegralCast:
    case clang::CK_IntegralToFloating:
    case clang::CK_FloatingToIntegral:
    case clang::CK_FloatingCast: return CastKind::Convert;
    case clang::CK_IntegralToBoolean:
    case clang::CK_FloatingToBoolean:
    case clang::CK_PointerToBoolean: return CastKind::ToBool;
    case clang::CK_BooleanToSignedIntegral: return CastKind::BoolToMask;
    case clang::CK_VectorSplat: return CastKind::Splat;
    case clang::CK_BitCast:
      return cast.getType()->isPointerType() ? CastKind::Pointer : CastKind::Reinterpret;
    case clang::CK_AddressSpaceConversion: return CastKind::Pointer;
    case clang::CK_NullToPointer:
    case clang::CK_ZeroToOCLOpaqueType: return CastKind::Null;
    case clang::CK_IntegralToPointer: return CastKind::IntegerToPointer;
    case clang::CK_PointerToIntegral: return CastKind::PointerToInteger;
    case clang::CK_IntToOCLSampler: return CastKind::IntegerToSampler;
    case clang::CK_ToVoid: return CastKind::Discard;
    default: return std::nullopt;
  }
}

bool ends_with_own_semicolon(StmtKind kind) {
  using enum StmtKind;
  return kind == Expression || kind == Do || kind == Goto || kind == Break || kind == Continue ||
         kind == Return;
}

}  // namespace

StmtId Importer::stmt(const clang::Stmt* statement) {
  if (statement == nullptr) return StmtId::None;
  if (const auto* hinted = dyn_cast<clang::AttributedStmt>(statement)) return attributed(*hinted);
  const llvm::SaveAndRestore<int> deeper(depth_, depth_ + 1);
  Stmt result{.place = place(statement->getSourceRange())};
  if (depth_ > kMaxDepth) {
    result.reason = kTooDeep;
  } else {
    describe(*statement, result);
  }
  const StmtId last = result.otherwise != StmtId::None ? result.otherwise : result.body;
  if (ends_with_own_semicolon(result.kind)) {
    extend_to_cover(result.expr, result.place);
    include_next(';', result.place);
  } else if (last != StmtId::None && !result.place.range.empty()) {
    result.place.range.end = std::max(result.place.range.end, tree_[last].place.range.end);
    result.place.inexact = result.place.inexact || tree_[last].place.inexact;
  }
  tree_.stmts.push_back(std::move(result));
  return static_cast<StmtId>(tree_.stmts.size() - 1);
}

StmtId Importer::attributed(const clang::AttributedStmt& statement) {
  const StmtId id = stmt(statement.getSubStmt());
  const Range start = place(statement.getBeginLoc()).range;
  Stmt& result = tree_.stmts[static_cast<size_t>(id)];
  for (const clang::Attr* each : statement.getAttrs()) {
    result.attributes.push_back(attribute(*each));
    // Clang's own range for a pragma covers only a part of its line.
    if (isa<clang::LoopHintAttr>(each)) {
      result.attributes.back().range = {start.begin, result.place.range.begin};
    }
  }
  if (!start.empty()) result.place.range.begin = std::min(result.place.range.begin, start.begin);
  return id;
}

void Importer::describe(const clang::Stmt& statement, Stmt& result) {
  if (const auto* expression = dyn_cast<clang::Expr>(&statement)) {
    result.kind = StmtKind::Expression;
    result.expr = expr(expression);
  } else if (const auto* block = dyn_cast<clang::CompoundStmt>(&statement)) {
    result.kind = StmtKind::Block;
    for (const clang::Stmt* child : block->body()) result.children.push_back(stmt(child));
  } else if (const auto* declaration = dyn_cast<clang::DeclStmt>(&statement)) {
    result.kind = StmtKind::Declaration;
    for (const clang::Decl* each : declaration->decls()) result.decls.push_back(define(each));
  } else if (const auto* branch = dyn_cast<clang::IfStmt>(&statement)) {
    result.kind = StmtKind::If;
    result.expr = expr(branch->getCond());
    result.body = stmt(branch->getThen());
    result.otherwise = stmt(branch->getElse());
  } else if (const auto* for_loop = dyn_cast<clang::ForStmt>(&statement)) {
    result.kind = StmtKind::For;
    result.init = stmt(for_loop->getInit());
    result.expr = expr(for_loop->getCond());
    result.step = expr(for_loop->getInc());
    result.body = stmt(for_loop->getBody());
  } else if (const auto* while_loop = dyn_cast<clang::WhileStmt>(&statement)) {
    result.kind = StmtKind::While;
    result.expr = expr(while_loop->getCond());
    result.body = stmt(while_loop->getBody());
  } else if (const auto* do_loop = dyn_cast<clang::DoStmt>(&statement)) {
    result.kind = StmtKind::Do;
    result.body = stmt(do_loop->getBody());
    result.expr = expr(do_loop->getCond());
  } else if (const auto* choice = dyn_cast<clang::SwitchStmt>(&statement)) {
    result.kind = StmtKind::Switch;
    result.expr = expr(choice->getCond());
    result.body = stmt(choice->getBody());
  } else if (const auto* option = dyn_cast<clang::CaseStmt>(&statement)) {
    result.kind = StmtKind::Case;
    result.expr = expr(option->getLHS());
    result.step = expr(option->getRHS());
    result.body = stmt(option->getSubStmt());
  } else if (const auto* fallback = dyn_cast<clang::DefaultStmt>(&statement)) {
    result.kind = StmtKind::Default;
    result.body = stmt(fallback->getSubStmt());
  } else if (const auto* label = dyn_cast<clang::LabelStmt>(&statement)) {
    result.kind = StmtKind::Label;
    result.label = decl(label->getDecl());
    result.name_range = written_range(label->getIdentLoc());
    result.body = stmt(label->getSubStmt());
  } else if (const auto* jump = dyn_cast<clang::GotoStmt>(&statement)) {
    result.kind = StmtKind::Goto;
    result.label = decl(jump->getLabel());
    result.name_range = written_range(jump->getLabelLoc());
  } else if (const auto* exit = dyn_cast<clang::ReturnStmt>(&statement)) {
    result.kind = StmtKind::Return;
    result.expr = expr(exit->getRetValue());
  } else if (isa<clang::BreakStmt>(statement)) {
    result.kind = StmtKind::Break;
  } else if (isa<clang::ContinueStmt>(statement)) {
    result.kind = StmtKind::Continue;
  } else if (isa<clang::NullStmt>(statement)) {
    result.kind = StmtKind::Empty;
  } else {
    result.reason = statement.getStmtClassName();
  }
}

ExprId Importer::expr(const clang::Expr* expression) {
  if (expression == nullptr) return ExprId::None;
  if (const auto* wrapper = dyn_cast<clang::FullExpr>(expression)) {
    return expr(wrapper->getSubExpr());
  }
  const llvm::SaveAndRestore<int> deeper(depth_, depth_ + 1);
  Expr result{.type = type(expression->getType()), .is_lvalue = expression->isLValue()};
  if (!isa<clang::ImplicitCastExpr>(expression)) result.place = place(expression->getSourceRange());
  if (depth_ > kMaxDepth) {
    result.text = kTooDeep;
  } else {
    describe(*expression, result);
  }
  settle_value_category(result);
  if (!result.operands.empty()) extend_to_cover(result.operands.back(), result.place);
  if (const auto* cast = dyn_cast<clang::CStyleCastExpr>(expression);
      cast != nullptr && cast->getType()->isVectorType() && !result.place.inexact) {
    // A bracket between the type and the operand is not in Clang's tree.
    Place opening = place(cast->getRParenLoc());
    include_next('(', opening);
    if (!opening.inexact && !result.operands.empty() &&
        opening.range.end <= tree_[result.operands.front()].place.range.begin)
      include_next(')', result.place);
  }

  // Brackets that a macro put round its argument, and reads of what is already a value.
  if ((result.kind == ExprKind::Paren && result.place.inexact) ||
      (result.kind == ExprKind::Cast && result.is_implicit && result.cast == CastKind::Load &&
       !tree_[result.operands.front()].is_lvalue)) {
    return result.operands.front();
  }
  tree_.exprs.push_back(std::move(result));
  return static_cast<ExprId>(tree_.exprs.size() - 1);
}

// Clang takes a vector literal for an l-value, and so too its parts.
void Importer::settle_value_category(Expr& result) const {
  if (result.kind == ExprKind::VectorLiteral) result.is_lvalue = false;
  if (result.kind != ExprKind::Paren && result.kind != ExprKind::Swizzle &&
      result.kind != ExprKind::Index) {
    return;
  }
  const ExprId base = result.operands.front();
  if (tree_.type_of(base).is_vector() || result.kind == ExprKind::Paren) {
    result.is_lvalue = result.is_lvalue && tree_[base].is_lvalue;
  }
}

void Importer::describe(const clang::Expr& expression, Expr& result) {
  if (const auto* cast = dyn_cast<clang::CastExpr>(&expression)) {
    describe_cast(*cast, result);
  } else if (const auto* name = dyn_cast<clang::DeclRefExpr>(&expression)) {
    if (isa<clang::FunctionDecl>(name->getDecl())) {
      return describe_unsupported(expression, "a function pointer", result);
    }
    result.kind = ExprKind::Name;
    const DeclId declared = decl(name->getDecl());
    result.decl =
        tree_[declared].definition == DeclId::None ? declared : tree_[declared].definition;
    result.name_range = result.place.inexact ? Range{} : result.place.range;
  } else if (const auto* paren = dyn_cast<clang::ParenExpr>(&expression)) {
    result.kind = ExprKind::Paren;
    result.operands = {expr(paren->getSubExpr())};
  } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(&expression)) {
    describe_binary(*binary, result);
  } else if (const auto* integer = dyn_cast<clang::IntegerLiteral>(&expression)) {
    result.kind = ExprKind::Literal;
    result.bits = integer->getValue().getLimitedValue();
  } else if (const auto* floating = dyn_cast<clang::FloatingLiteral>(&expression)) {
    result.kind = ExprKind::Literal;
    result.bits = floating->getValue().bitcastToAPInt().getLimitedValue();
  } else if (const auto* character = dyn_cast<clang::CharacterLiteral>(&expression)) {
    result.kind = ExprKind::Literal;
    result.bits = character->getValue();
  } else if (const auto* truth = dyn_cast<clang::CXXBoolLiteralExpr>(&expression)) {
    result.kind = ExprKind::Literal;
    result.bits = truth->getValue() ? 1 : 0;
  } else if (const auto* string = dyn_cast<clang::StringLiteral>(&expression)) {
    result.kind = ExprKind::String;
    result.text = string->getBytes().str();
  } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(&expression);
             unary != nullptr && unary_operator(unary->getOpcode()) != Operator::None) {
    result.kind = ExprKind::Unary;
    result.op = unary_operator(unary->getOpcode());
    result.name_range = written_range(unary->getOperatorLoc());
    result.operands = {expr(unary->getSubExpr())};
  } else if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&expression)) {
    result.kind = ExprKind::Conditional;
    result.operands = {expr(choice->getCond()), expr(choice->getLHS()), expr(choice->getRHS())};
  } else if (const auto* call = dyn_cast<clang::CallExpr>(&expression)) {
    describe_call(*call, result);
  } else if (const auto* as_type = dyn_cast<clang::AsTypeExpr>(&expression)) {
    describe_as_type(*as_type, result);
  } else if (const auto* index = dyn_cast<clang::ArraySubscriptExpr>(&expression)) {
    result.kind = ExprKind::Index;
    result.operands = {expr(index->getLHS()), expr(index->getRHS())};
  } else if (const auto* member = dyn_cast<clang::MemberExpr>(&expression)) {
    result.kind = ExprKind::Member;
    result.operands = {expr(member->getBase())};
    result.decl = decl(member->getMemberDecl());
    result.name_range = written_range(member->getMemberLoc());
  } else if (const auto* swizzle = dyn_cast<clang::ExtVectorElementExpr>(&expression)) {
    llvm::SmallVector<uint32_t, 16> lanes;
    swizzle->getEncodedElementAccess(lanes);
    result.kind = ExprKind::Swizzle;
    result.operands = {expr(swizzle->getBase())};
    result.lanes.assign(lanes.begin(), lanes.end());
    result.name_range = written_range(swizzle->getAccessorLoc());
  } else if (const auto* list = dyn_cast<clang::InitListExpr>(&expression)) {
    describe_list(*list, result);
  } else if (const auto* literal = dyn_cast<clang::CompoundLiteralExpr>(&expression)) {
    describe_compound_literal(*literal, result);
  } else if (isa<clang::ImplicitValueInitExpr>(expression)) {
    result.kind = ExprKind::Zero;
    result.is_implicit = true;
  } else if (isa<clang::UnaryExprOrTypeTraitExpr, clang::OffsetOfExpr>(expression)) {
    describe_layout(expression, result);
  } else if (const auto* statements = dyn_cast<clang::StmtExpr>(&expression)) {
    result.kind = ExprKind::Statements;
    result.body = stmt(statements->getSubStmt());
  } else {
    describe_unsupported(expression, expression.getStmtClassName(), result);
  }
}

void Importer::describe_cast(const clang::CastExpr& cast, Expr& result) {
  result.operands = {expr(cast.getSubExpr())};
  if (const auto* written = dyn_cast<clang::ExplicitCastExpr>(&cast)) {
    result.name_range = spelled_type(written->getTypeInfoAsWritten());
  } else {
    result.is_implicit = true;
    result.place = tree_[result.operands.front()].place;
  }
  if (const auto kind = cast_kind(cast)) {
    result.kind = ExprKind::Cast;
    result.cast = *kind;
  } else {
    result.text = std::string("the cast ") + cast.getCastKindName();
  }
}

void Importer::describe_as_type(const clang::AsTypeExpr& as_type, Expr& result) {
  const clang::SourceLocation keyword = sources_.getTopMacroCallerLoc(as_type.getBeginLoc());
  const clang::SourceLocation name =
      keyword.isMacroID() ? sources_.getImmediateExpansionRange(keyword).getBegin() : keyword;
  // Clang's header spells NAN as as_float(INT_MAX), but another compiler's NAN has other bits.
  if (sources_.isInSystemHeader(sources_.getSpellingLoc(name))) {
    result.kind = ExprKind::BuiltinCall;
    result.text = "__builtin_nanf";
    return;
  }
  result.kind = ExprKind::Cast;
  result.cast = CastKind::Reinterpret;
  result.operands = {expr(as_type.getSrcExpr())};
  result.name_range = written_range(name);
}

void Importer::describe_binary(const clang::BinaryOperator& binary, Expr& result) {
  result.kind = binary.isAssignmentOp() ? ExprKind::Assign : ExprKind::Binary;
  result.op = binary_operator(binary.getOpcode());
  if (const auto* compound = dyn_cast<clang::CompoundAssignOperator>(&binary)) {
    result.op =
        binary_operator(clang::BinaryOperator::getOpForCompoundAssignment(binary.getOpcode()));
    result.computation = type(compound->getComputationLHSType());
  }
  result.name_range = written_range(binary.getOperatorLoc());
  result.operands = {expr(binary.getLHS()), expr(binary.getRHS())};
  const clang::FPOptions options = binary.getFPFeaturesInEffect(context_.getLangOpts());
  result.may_contract =
      options.allowFPContractWithinStatement() || options.allowFPContractAcrossStatement();
}

void Importer::describe_call(const clang::CallExpr& call, Expr& result) {
  const clang::FunctionDecl* callee = call.getDirectCallee();
  if (callee == nullptr) return describe_unsupported(call, "an indirect call", result);
  const clang::FunctionDecl* first = callee->getFirstDecl();
  // Clang declares to_global and its kin anew for each call, and only their names mark them.
  const bool is_provided = first->isImplicit() || sources_.isInSystemHeader(first->getLocation()) ||
                           callee->getIdentifier()->getBuiltinID() != 0;
  if (is_provided && !callee->isDefined()) {
    result.kind = ExprKind::BuiltinCall;
    result.text = callee->getName().str();
  } else {
    result.kind = ExprKind::Call;
    result.decl = decl(callee->isDefined() ? callee->getDefinition() : first);
  }
  result.name_range = written_range(call.getCallee()->IgnoreParenImpCasts()->getSourceRange());
  for (const clang::Expr* argument : call.arguments()) result.operands.push_back(expr(argument));
}

void Importer::describe_list(const clang::InitListExpr& list, Expr& result) {
  result.kind = list.getType()->isVectorType() ? ExprKind::VectorLiteral : ExprKind::InitList;
  result.is_implicit = list.getSyntacticForm() == nullptr;
  if (const clang::FieldDecl* field = list.getInitializedFieldInUnion()) result.decl = decl(field);
  for (const clang::Expr* element : list.inits()) {
    if (element == nullptr) break;
    result.operands.push_back(expr(element));
  }
  if (!result.is_implicit) mention_designators(*list.getSyntacticForm());
}

void Importer::mention_designators(const clang::InitListExpr& list) {
  for (const clang::Expr* element : list.inits()) {
    const auto* designated = llvm::dyn_cast_or_null<clang::DesignatedInitExpr>(element);
    if (designated == nullptr) continue;
    for (const auto& designator : designated->designators()) {
      if (!designator.isFieldDesignator() || designator.getFieldDecl() == nullptr) continue;
      const Mention mention{written_range(designator.getFieldLoc()), TypeId::None,
                            decl(designator.getFieldDecl())};
      if (!mention.range.empty()) tree_.mentions.push_back(mention);
    }
  }
}

void Importer::describe_compound_literal(const clang::CompoundLiteralExpr& literal, Expr& result) {
  const auto* list = dyn_cast<clang::InitListExpr>(literal.getInitializer()->IgnoreImplicit());
  result.name_range = spelled_type(literal.getTypeSourceInfo());
  if (list != nullptr && *sources_.getCharacterData(list->getLBraceLoc()) == '(') {
    describe_list(*list, result);
    result.is_implicit = false;
  } else {
    result.kind = ExprKind::CompoundLiteral;
    result.operands = {expr(literal.getInitializer())};
  }
}

void Importer::describe_layout(const clang::Expr& expression, Expr& result) {
  clang::Expr::EvalResult layout;
  if (!expression.EvaluateAsInt(layout, context_)) {
    return describe_unsupported(expression, "a size that is not constant", result);
  }
  result.kind = ExprKind::Layout;
  result.bits = layout.Val.getInt().getLimitedValue();
  if (const auto* trait = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&expression)) {
    if (trait->isArgumentType()) {
      result.name_range = spelled_type(trait->getArgumentTypeInfo());
    } else {
      result.operands = {expr(trait->getArgumentExpr())};
    }
  }
}

void Importer::describe_unsupported(const clang::Expr& expression, std::string what, Expr& result) {
  result.kind = ExprKind::Unsupported;
  result.text = std::move(what);
  for (const clang::Stmt* child : expression.children()) {
    if (const auto* operand = llvm::dyn_cast_or_null<clang::Expr>(child)) {
      result.operands.push_back(expr(operand));
    }
  }
}

}  // namespace clhunt::syntax::helper
