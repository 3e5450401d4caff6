#include <algorithm>

#include "syntax/helper/importer.hpp"

namespace clhunt::syntax::helper {
namespace {

using llvm::dyn_cast;
using llvm::isa;

AddressSpace address_space(clang::LangAS space) {
  switch (space) {
    case clang::LangAS::opencl_global: return AddressSpace::Global;
    case clang::LangAS::opencl_local: return AddressSpace::Local;
    case clang::LangAS::opencl_constant: return AddressSpace::Constant;
    case clang::LangAS::opencl_generic: return AddressSpace::Generic;
    default: return AddressSpace::Private;
  }
}

std::optional<Scalar> scalar_of(const clang::ASTContext& context, const clang::Type& type) {
  const bool floating = type.isRealFloatingType();
  if ((!floating && !type.isIntegerType()) || type.isBitIntType()) return std::nullopt;
  for (const Scalar scalar : kScalars) {
    if (static_cast<uint64_t>(bit_width(scalar)) == context.getTypeSize(&type) &&
        is_floating(scalar) == floating &&
        is_signed_integer(scalar) == type.isSignedIntegerType()) {
      return scalar;
    }
  }
  return std::nullopt;
}

std::optional<NumericType> numeric_of(const clang::ASTContext& context, const clang::Type& type) {
  const auto* vector = dyn_cast<clang::VectorType>(&type);
  const auto scalar = scalar_of(context, vector != nullptr ? *vector->getElementType() : type);
  const int width = vector != nullptr ? static_cast<int>(vector->getNumElements()) : 1;
  if (!scalar || !llvm::is_contained(kVectorWidths, width)) return std::nullopt;
  return NumericType{*scalar, width};
}

// Clang spells an image type "__read_only image2d_t".
void describe_image(std::string_view spelling, Type& result) {
  constexpr std::array<std::string_view, 6> kNames = {"image1d_t",       "image2d_t",
                                                      "image3d_t",       "image1d_array_t",
                                                      "image2d_array_t", "image1d_buffer_t"};
  const auto* found = std::ranges::find(kNames, spelling.substr(spelling.rfind(' ') + 1));
  if (found == kNames.end()) return;
  result.kind = TypeKind::Image;
  result.image = static_cast<ImageKind>(found - kNames.begin());
  if (spelling.starts_with("__write_only")) result.access = ImageAccess::WriteOnly;
  if (spelling.starts_with("__read_write")) result.access = ImageAccess::ReadWrite;
}

std::string pointer_spelling(const Type& target) {
  constexpr std::array<const char*, 5> kSpaces = {"private ", "global ", "local ", "constant ", ""};
  const std::string qualifiers = kSpaces.at(static_cast<size_t>(target.space)) +
                                 std::string(target.is_const ? "const " : "") +
                                 (target.is_volatile ? "volatile " : "");
  if (target.kind == TypeKind::Pointer) return target.spelling + qualifiers + "*";
  return qualifiers + target.spelling + " *";
}

const clang::Decl* definition_of(const clang::Decl* declaration) {
  const clang::Decl* definition = nullptr;
  if (const auto* function = dyn_cast<clang::FunctionDecl>(declaration)) {
    definition = function->getDefinition();
  } else if (const auto* tag = dyn_cast<clang::TagDecl>(declaration)) {
    definition = tag->getDefinition();
  } else if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) {
    definition = variable->getDefinition();
  }
  return definition != nullptr ? definition : declaration->getCanonicalDecl();
}

}  // namespace

Range Importer::written_range(clang::SourceRange range) {
  if (range.isInvalid()) return {};
  const clang::CharSourceRange written = clang::Lexer::makeFileCharRange(
      clang::CharSourceRange::getTokenRange(range), sources_, context_.getLangOpts());
  if (written.isInvalid() || !sources_.isWrittenInMainFile(written.getBegin())) return {};
  return {sources_.getFileOffset(written.getBegin()), sources_.getFileOffset(written.getEnd())};
}

Place Importer::place(clang::SourceRange range) {
  Place result{.inexact = true};
  if (range.isInvalid()) return result;
  const clang::SourceLocation start = sources_.getFileLoc(range.getBegin());
  if (!sources_.isWrittenInMainFile(start)) return result;
  const clang::PresumedLoc presumed = sources_.getPresumedLoc(start);
  result.line = presumed.getLine();
  result.file = file_index(tree_, presumed.getFilename());
  result.in_macro = sources_.getTopMacroCallerLoc(range.getBegin()).isMacroID() ||
                    sources_.getTopMacroCallerLoc(range.getEnd()).isMacroID();
  result.range = written_range(range);
  result.inexact = result.range.empty();
  if (result.inexact) result.range = written_range(sources_.getExpansionRange(range).getAsRange());
  return result;
}

void Importer::extend_to_cover(ExprId last, Place& place) const {
  if (last == ExprId::None || place.inexact || tree_[last].place.inexact) return;
  place.range.end = std::max(place.range.end, tree_[last].place.range.end);
}

void Importer::include_next(char sign, Place& place) const {
  if (place.range.empty()) return;
  const clang::FileID file = sources_.getMainFileID();
  const llvm::StringRef text = sources_.getBufferData(file);
  clang::Lexer lexer(sources_.getLocForStartOfFile(file), context_.getLangOpts(), text.begin(),
                     text.begin() + place.range.end, text.end());
  clang::Token next;
  lexer.LexFromRawLexer(next);
  if (next.getLength() == 1 && *sources_.getCharacterData(next.getLocation()) == sign) {
    place.range.end = sources_.getFileOffset(next.getEndLoc());
  } else {
    place.inexact = true;
  }
}

Attribute Importer::attribute(const clang::Attr& attribute) {
  Attribute result{attribute.getSpelling(), {}, written_range(attribute.getRange())};
  if (const auto* size = dyn_cast<clang::ReqdWorkGroupSizeAttr>(&attribute)) {
    result.arguments = {size->getXDim(), size->getYDim(), size->getZDim()};
  } else if (const auto* width = dyn_cast<clang::OpenCLIntelReqdSubGroupSizeAttr>(&attribute)) {
    result.arguments = {width->getSubGroupSize()};
  }
  return result;
}

TypeId Importer::type(clang::QualType qualified) {
  const clang::QualType canonical = context_.getCanonicalType(qualified);
  const bool sized = !canonical->isIncompleteType() && !canonical->isFunctionType() &&
                     !canonical->isPlaceholderType() && canonical->isConstantSizeType();
  const auto alignment =
      sized ? static_cast<uint32_t>(context_.getTypeAlignInChars(qualified).getQuantity()) : 1U;
  const auto [entry, is_new] = types_.try_emplace({canonical.getAsOpaquePtr(), alignment},
                                                  static_cast<TypeId>(tree_.types.size()));
  const TypeId id = entry->second;
  if (!is_new) return id;

  const clang::QualType base = context_.getBaseElementType(canonical);
  Type result{.space = address_space(base.getAddressSpace()),
              .is_const = base.isConstQualified(),
              .is_volatile = base.isVolatileQualified(),
              .is_restrict = base.isRestrictQualified(),
              .alignment = alignment,
              .spelling = canonical.getUnqualifiedType().getAsString(context_.getPrintingPolicy())};
  if (sized) result.size = context_.getTypeSizeInChars(canonical).getQuantity();
  // A struct may point to itself, and then finds this much of its own type.
  tree_.types.push_back(result);
  if (const auto* array = context_.getAsConstantArrayType(canonical)) {
    result.kind = TypeKind::Array;
    result.element = type(array->getElementType());
    result.count = array->getSize().getZExtValue();
  } else {
    describe_shape(*canonical, result);
  }
  tree_.types[static_cast<size_t>(id)] = std::move(result);
  return id;
}

void Importer::describe_shape(const clang::Type& canonical, Type& result) {
  if (canonical.isVoidType()) {
    result.kind = TypeKind::Void;
  } else if (canonical.isBooleanType()) {
    result.kind = TypeKind::Bool;
    result.numeric = {Scalar::UChar, 1};
    result.spelling = "bool";
  } else if (const auto numeric = numeric_of(context_, canonical)) {
    result.kind = TypeKind::Numeric;
    result.numeric = *numeric;
    result.spelling = name_of(*numeric);
  } else if (canonical.isPointerType()) {
    result.kind = TypeKind::Pointer;
    result.element = type(canonical.getPointeeType());
    const Type& target = tree_[result.element];
    if (target.kind != TypeKind::Array) result.spelling = pointer_spelling(target);
  } else if (const auto* record = canonical.getAsRecordDecl()) {
    result.kind = TypeKind::Record;
    result.record = decl(definition_of(record));
  } else if (const auto* atomic = dyn_cast<clang::AtomicType>(&canonical)) {
    result.kind = TypeKind::Atomic;
    result.element = type(atomic->getValueType());
    result.numeric = tree_[result.element].numeric;
    result.spelling = "atomic_" + tree_[result.element].spelling;
  } else if (canonical.isImageType()) {
    describe_image(result.spelling, result);
  } else if (canonical.isSamplerT()) {
    result.kind = TypeKind::Sampler;
  } else if (canonical.isEventT()) {
    result.kind = TypeKind::Event;
  }
}

Range Importer::spelled_type(const clang::TypeSourceInfo* written) {
  if (written == nullptr) return {};
  clang::TypeLoc name = written->getTypeLoc();
  clang::SourceLocation keyword;
  while (!name.getNextTypeLoc().isNull()) {
    if (const auto elaborated = name.getAs<clang::ElaboratedTypeLoc>()) {
      keyword = elaborated.getElaboratedKeywordLoc();
    }
    name = name.getNextTypeLoc();
  }
  const clang::SourceRange tokens = name.getLocalSourceRange();
  const clang::NamedDecl* named = nullptr;
  if (const auto alias = name.getAs<clang::TypedefTypeLoc>()) named = alias.getTypedefNameDecl();
  if (const auto tag = name.getAs<clang::TagTypeLoc>()) named = tag.getDecl();
  if (named != nullptr && named->getIdentifier() == nullptr) return {};

  Mention mention{written_range(tokens), type(name.getType())};
  if (named != nullptr && !place(named->getLocation()).range.empty()) {
    mention.decl = decl(definition_of(named));
  }
  if (!mention.range.empty()) tree_.mentions.push_back(mention);
  return keyword.isValid() ? written_range({keyword, tokens.getEnd()}) : mention.range;
}

DeclId Importer::decl(const clang::Decl* declaration) {
  const auto [entry, is_new] =
      decls_.try_emplace(declaration, static_cast<DeclId>(tree_.decls.size()));
  const DeclId id = entry->second;
  if (!is_new) return id;
  tree_.decls.emplace_back();

  Decl result{.place = place(declaration->getSourceRange())};
  if (const auto* named = dyn_cast<clang::NamedDecl>(declaration);
      named != nullptr && named->getIdentifier() != nullptr) {
    result.name = named->getName().str();
    result.name_range = written_range(named->getLocation());
  }
  if (const auto* value = dyn_cast<clang::ValueDecl>(declaration)) {
    const clang::FunctionDecl* function = value->getAsFunction();
    result.type = type(function != nullptr ? function->getReturnType() : value->getType());
  }
  if (const auto* declarator = dyn_cast<clang::DeclaratorDecl>(declaration)) {
    result.type_range = spelled_type(declarator->getTypeSourceInfo());
  }
  const clang::DeclContext* holder = declaration->getLexicalDeclContext();
  if (!holder->isTranslationUnit()) result.parent = decl(llvm::cast<clang::Decl>(holder));
  result.definition = decl(definition_of(declaration));
  for (const clang::Attr* each : declaration->attrs()) {
    if (!each->isImplicit() && !each->isInherited() && !each->isKeywordAttribute()) {
      result.attributes.push_back(attribute(*each));
    } else if (isa<clang::ReqdWorkGroupSizeAttr, clang::OpenCLIntelReqdSubGroupSizeAttr>(each)) {
      result.attributes.push_back(attribute(*each));
    }
  }

  if (const auto* function = dyn_cast<clang::FunctionDecl>(declaration)) {
    describe_function(*function, result);
  } else if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) {
    describe_variable(*variable, result);
  } else if (const auto* tag = dyn_cast<clang::TagDecl>(declaration)) {
    describe_tag(*tag, result);
  } else if (const auto* field = dyn_cast<clang::FieldDecl>(declaration)) {
    result.kind = DeclKind::Field;
    result.offset = context_.getFieldOffset(field) / 8;
  } else if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(declaration)) {
    result.kind = DeclKind::Typedef;
    result.type = type(alias->getUnderlyingType());
    result.type_range = spelled_type(alias->getTypeSourceInfo());
  } else if (const auto* enumerator = dyn_cast<clang::EnumConstantDecl>(declaration)) {
    result.kind = DeclKind::Enumerator;
    result.initializer = expr(enumerator->getInitExpr());
  } else if (isa<clang::LabelDecl>(declaration)) {
    result.kind = DeclKind::Label;
  }
  tree_.decls[static_cast<size_t>(id)] = std::move(result);
  return id;
}

void Importer::describe_function(const clang::FunctionDecl& function, Decl& result) {
  result.kind = DeclKind::Function;
  result.never_returns = function.isNoReturn();
  result.is_kernel = function.hasAttr<clang::OpenCLKernelAttr>();
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    result.members.push_back(decl(parameter));
  }
  const Place name = {
      {result.name_range.begin, result.name_range.begin}, result.place.line, result.place.file};
  if (function.isUsed() && !function.isDefined()) {
    tree_.doubts.push_back({DoubtKind::NotPortable, name, result.name + " is never defined"});
  } else if (function.doesThisDeclarationHaveABody() && function.isInlined() &&
             function.isExternallyVisible() && !function.isInlineDefinitionExternallyVisible()) {
    tree_.doubts.push_back({DoubtKind::NotPortable, name,
                            result.name + " is inline but not static, so it may fail to link"});
  }
}

void Importer::describe_variable(const clang::VarDecl& variable, Decl& result) {
  result.kind = isa<clang::ParmVarDecl>(variable) ? DeclKind::Parameter : DeclKind::Variable;
  if (!variable.getType()->isIncompleteType()) {
    result.alignment = static_cast<uint32_t>(context_.getDeclAlign(&variable).getQuantity());
  }
  result.has_program_lifetime = variable.hasGlobalStorage() &&
                                variable.getType().getAddressSpace() != clang::LangAS::opencl_local;
  result.is_extern = variable.hasDefinition() == clang::VarDecl::DeclarationOnly;
}

void Importer::describe_tag(const clang::TagDecl& tag, Decl& result) {
  result.kind = tag.isEnum() ? DeclKind::Enum : tag.isUnion() ? DeclKind::Union : DeclKind::Struct;
  result.type = type(context_.getTagDeclType(&tag));
  for (const clang::Decl* member : tag.decls()) {
    if (isa<clang::FieldDecl, clang::EnumConstantDecl>(member)) {
      result.members.push_back(decl(member));
    }
  }
}

DeclId Importer::define(const clang::Decl* declaration) {
  const DeclId id = decl(declaration);
  if (const auto* function = dyn_cast<clang::FunctionDecl>(declaration);
      function != nullptr && function->doesThisDeclarationHaveABody()) {
    const StmtId body = stmt(function->getBody());
    tree_.decls[static_cast<size_t>(id)].body = body;
  } else if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) {
    const ExprId initializer = expr(variable->getInit());
    tree_.decls[static_cast<size_t>(id)].initializer = initializer;
    extend_to_cover(initializer, tree_.decls[static_cast<size_t>(id)].place);
  }
  return id;
}

void Importer::import_unit() {
  tree_.language_version = static_cast<int>(context_.getLangOpts().OpenCLVersion);
  tree_.address_bits = static_cast<int>(context_.getTypeSize(context_.getSizeType()));
  for (const clang::Decl* declaration : context_.getTranslationUnitDecl()->decls()) {
    const clang::SourceLocation location = sources_.getExpansionLoc(declaration->getLocation());
    if (!declaration->isImplicit() && location.isValid() &&
        sources_.isWrittenInMainFile(location) && !isa<clang::EmptyDecl>(declaration)) {
      tree_.top_level.push_back(define(declaration));
    }
  }
  const auto start = [](const Mention& mention) { return mention.range.begin; };
  std::ranges::stable_sort(tree_.mentions, {}, start);
  const auto repeats = std::ranges::unique(tree_.mentions, {}, start);
  tree_.mentions.erase(repeats.begin(), repeats.end());
}

void import_unit(clang::ASTContext& context, Tree& tree) { Importer(context, tree).import_unit(); }

}  // namespace clhunt::syntax::helper
