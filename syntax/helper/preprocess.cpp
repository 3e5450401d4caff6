// Prints the tokens that the preprocessor yields, with OpenCL's own macros put back.
#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/TokenConcatenation.h>

#include "syntax/helper/compiler.hpp"

namespace clhunt::syntax::helper {
namespace {

class TokenPrinter {
 public:
  explicit TokenPrinter(clang::Preprocessor& preprocessor)
      : preprocessor_(preprocessor),
        sources_(preprocessor.getSourceManager()),
        concatenation_(preprocessor) {
    previous_.startToken();
    before_previous_.startToken();
  }

  void print(const clang::Token& token) {
    const clang::SourceLocation written = sources_.getExpansionLoc(token.getLocation());
    if (!sources_.isWrittenInMainFile(written)) return;
    const unsigned line = sources_.getSpellingLineNumber(written);
    if (at_line_start() || (token.isAtStartOfLine() && line != line_)) {
      end_line();
      text_.append(sources_.getSpellingColumnNumber(written) - 1, ' ');
    }
    line_ = line;
    append(token);
  }

  // Reads the rest of the directive, whose first word after `prefix` is `token`.
  void print_pragma(std::string_view prefix, clang::Token& token) {
    const bool wanted = sources_.isWrittenInMainFile(sources_.getExpansionLoc(token.getLocation()));
    const bool expands = !names(token, "OPENCL") && !names(token, "STDC");
    if (wanted) {
      end_line();
      text_ += prefix;
    }
    while (token.isNot(clang::tok::eod)) {
      if (wanted) append(token);
      expands ? preprocessor_.Lex(token) : preprocessor_.LexUnexpandedToken(token);
    }
    if (wanted) end_line();
  }

  std::string finish() {
    end_line();
    return std::move(text_);
  }

 private:
  struct StandardMacro {
    clang::SourceLocation name;  // invalid if the token comes from none
    bool starts_here = true;
  };

  static bool names(const clang::Token& token, llvm::StringRef word) {
    return token.is(clang::tok::identifier) && token.getIdentifierInfo()->getName() == word;
  }

  // The outermost macro of OpenCL's that yielded the token at `location`.
  StandardMacro standard_macro(clang::SourceLocation location) const {
    StandardMacro macro;
    while (location.isMacroID()) {
      if (sources_.isMacroArgExpansion(location)) {
        location = sources_.getImmediateSpellingLoc(location);
        continue;
      }
      if (!sources_.isInSystemHeader(sources_.getSpellingLoc(location))) break;
      macro.starts_here = macro.starts_here && sources_.getFileOffset(location) == 0;
      location = sources_.getImmediateExpansionRange(location).getBegin();
      macro.name = location;
    }
    return macro;
  }

  void append(clang::Token token) {
    if (const StandardMacro macro = standard_macro(token.getLocation()); macro.name.isValid()) {
      if (!macro.starts_here) return;
      const bool spaced = token.hasLeadingSpace();
      preprocessor_.getRawToken(sources_.getSpellingLoc(macro.name), token);
      preprocessor_.LookUpIdentifierInfo(token);
      token.setFlagValue(clang::Token::LeadingSpace, spaced);
    }
    const bool needs_space = token.hasLeadingSpace() || token.isAtStartOfLine() ||
                             concatenation_.AvoidConcat(before_previous_, previous_, token);
    if (needs_space && !at_line_start() && text_.back() != ' ') text_ += ' ';
    text_ += preprocessor_.getSpelling(token);
    before_previous_ = std::exchange(previous_, token);
  }

  bool at_line_start() const { return text_.empty() || text_.back() == '\n'; }
  void end_line() {
    if (!at_line_start()) text_ += '\n';
  }

  clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
  clang::TokenConcatenation concatenation_;
  clang::Token previous_;
  clang::Token before_previous_;
  unsigned line_ = 0;
  std::string text_;
};

// Takes every pragma of one namespace that the preprocessor does not act on itself.
class PragmaPrinter : public clang::PragmaHandler {
 public:
  PragmaPrinter(TokenPrinter& printer, std::string_view prefix)
      : printer_(printer), prefix_(prefix) {}

  void HandlePragma(clang::Preprocessor& /*unused*/, clang::PragmaIntroducer /*unused*/,
                    clang::Token& first) override {
    printer_.print_pragma(prefix_, first);
  }

 private:
  TokenPrinter& printer_;
  std::string_view prefix_;
};

// No #if can use as_int and its like, so they are simply forgotten as they are defined.
class StandardFunctionMacroRemover : public clang::PPCallbacks {
 public:
  explicit StandardFunctionMacroRemover(clang::Preprocessor& preprocessor)
      : preprocessor_(preprocessor) {}

  void MacroDefined(const clang::Token& name, const clang::MacroDirective* macro) override {
    if (macro->getMacroInfo()->isFunctionLike() &&
        preprocessor_.getSourceManager().isInSystemHeader(name.getLocation())) {
      name.getIdentifierInfo()->setHasMacroDefinition(false);
    }
  }

 private:
  clang::Preprocessor& preprocessor_;
};

}  // namespace

std::string print_preprocessed(clang::Preprocessor& preprocessor) {
  TokenPrinter printer(preprocessor);
  // The preprocessor owns its handlers.
  preprocessor.AddPragmaHandler(new PragmaPrinter(printer, "#pragma "));
  preprocessor.AddPragmaHandler("clang", new PragmaPrinter(printer, "#pragma clang "));
  preprocessor.AddPragmaHandler("GCC", new PragmaPrinter(printer, "#pragma GCC "));
  preprocessor.addPPCallbacks(std::make_unique<StandardFunctionMacroRemover>(preprocessor));
  preprocessor.EnterMainSourceFile();
  clang::Token token;
  for (preprocessor.Lex(token); token.isNot(clang::tok::eof); preprocessor.Lex(token)) {
    printer.print(token);
  }
  return printer.finish();
}

}  // namespace clhunt::syntax::helper
