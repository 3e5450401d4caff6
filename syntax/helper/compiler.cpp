// Runs Clang on one request, over a file system that holds only the source and Clang's header.
#include "syntax/helper/compiler.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <algorithm>
#include <array>

namespace clhunt::syntax::helper {
namespace {

constexpr const char* kSourcePath = "/source/kernel.cl";
constexpr const char* kHeaderFolder = "/clang";
constexpr const char* kBracketDepth = "2048";  // past what a case may hold

// Besides these, every use of a language extension is doubtful.
constexpr std::array<llvm::StringRef, 6> kDoubtfulWarnings = {
    "return-type", "undefined-internal",       "undefined-inline",
    "visibility",  "format-insufficient-args", "ignored-attributes"};

// Keeps the first error, and the warnings that are doubts.
class Diagnostics : public clang::DiagnosticConsumer {
 public:
  explicit Diagnostics(Tree& tree) : tree_(tree) { tree_.files = {kSourcePath}; }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    if (level >= clang::DiagnosticsEngine::Error && !error_) {
      const Place place = place_of(diagnostic);
      error_ = {ParseFailure::Rejected, message_of(diagnostic), static_cast<int>(place.line),
                place.file == 0 ? "" : tree_.files[place.file]};
    } else if (level == clang::DiagnosticsEngine::Warning) {
      if (const auto kind = doubt_kind(diagnostic)) {
        tree_.doubts.push_back({*kind, place_of(diagnostic), message_of(diagnostic)});
      }
    }
  }

  const std::optional<ParseError>& error() const { return error_; }

 private:
  static std::optional<DoubtKind> doubt_kind(const clang::Diagnostic& diagnostic) {
    auto& ids = *diagnostic.getDiags()->getDiagnosticIDs();
    const llvm::StringRef group = ids.getWarningOptionForDiag(diagnostic.getID());
    if (group == "unsequenced") return DoubtKind::Unsequenced;
#if CLANG_VERSION_MAJOR >= 20
    const bool is_extension = ids.isExtensionDiag(diagnostic.getID());
#else
    const bool is_extension = clang::DiagnosticIDs::isBuiltinExtensionDiag(diagnostic.getID());
#endif
    if (is_extension || llvm::is_contained(kDoubtfulWarnings, group)) {
      return DoubtKind::NotPortable;
    }
    return std::nullopt;
  }

  static std::string message_of(const clang::Diagnostic& diagnostic) {
    llvm::SmallString<128> text;
    diagnostic.FormatDiagnostic(text);
    return text.str().str();
  }

  Place place_of(const clang::Diagnostic& diagnostic) {
    if (!diagnostic.hasSourceManager() || diagnostic.getLocation().isInvalid()) return {};
    const clang::SourceManager& sources = diagnostic.getSourceManager();
    const clang::SourceLocation location = sources.getFileLoc(diagnostic.getLocation());
    if (!sources.isWrittenInMainFile(location)) return {};
    const clang::PresumedLoc presumed = sources.getPresumedLoc(location);
    const uint32_t offset = sources.getFileOffset(location);
    return {{offset, offset}, presumed.getLine(), file_index(tree_, presumed.getFilename())};
  }

  Tree& tree_;
  std::optional<ParseError> error_;
};

class ExtensionWatcher : public clang::PPCallbacks {
 public:
  ExtensionWatcher(const clang::SourceManager& sources, Tree& tree)
      : sources_(sources), tree_(tree) {}

  void PragmaOpenCLExtension(clang::SourceLocation location, const clang::IdentifierInfo* name,
                             clang::SourceLocation /*unused*/, unsigned state) override {
    constexpr unsigned kEnable = 1;
    if (state == kEnable && !sources_.isInSystemHeader(location)) {
      tree_.enabled_extensions.push_back(name->getName().str());
    }
  }

 private:
  const clang::SourceManager& sources_;
  Tree& tree_;
};

class TreeAction : public clang::ASTFrontendAction {
 public:
  explicit TreeAction(Tree& tree) : tree_(tree) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*unused*/) override {
    compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<ExtensionWatcher>(compiler.getSourceManager(), tree_));
    return std::make_unique<clang::ASTConsumer>();
  }

  void EndSourceFileAction() override {
    clang::CompilerInstance& compiler = getCompilerInstance();
    if (!compiler.getDiagnostics().hasErrorOccurred()) import_unit(compiler.getASTContext(), tree_);
  }

  Tree& tree_;
};

class TextAction : public clang::PreprocessorFrontendAction {
 public:
  explicit TextAction(std::string& text) : text_(text) {}

 private:
  void ExecuteAction() override {
    text_ = print_preprocessed(getCompilerInstance().getPreprocessor());
  }

  std::string& text_;
};

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files_for(const std::string& source) {
  auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  files->addFile(kSourcePath, 0, llvm::MemoryBuffer::getMemBuffer(source));
  files->addFile(llvm::Twine(kHeaderFolder) + "/opencl-c-base.h", 0,
                 llvm::MemoryBuffer::getMemBuffer(base_header()));
  return files;
}

std::vector<const char*> command_line(const Request& request) {
  std::vector<const char*> words = {
      "-x", "cl", kSourcePath, "-finclude-default-header", "-fdeclare-opencl-builtins",
      "-nostdsysteminc", "-nobuiltininc", "-internal-isystem", kHeaderFolder, "-fno-spell-checking",
      "-fno-caret-diagnostics", "-Wfatal-errors",
      // Older compilers accept these, so they are doubts and not errors.
      "-Wno-error=implicit-int", "-Wno-error=int-conversion", "-Wno-error=return-mismatch",
      // Name the extensions that are used, apart from those that every compiler has.
      "-pedantic", "-Wno-newline-eof", "-Wno-strict-prototypes", "-Wno-extra-semi",
      "-Wno-overlength-strings", "-Wno-gnu-line-marker", "-Wno-unknown-warning-option",
      "-Wno-invalid-utf8", "-fbracket-depth", kBracketDepth};
  for (const std::string& argument : request.arguments) words.push_back(argument.c_str());
  return words;
}

void execute(const Request& request, clang::FrontendAction& action, Diagnostics& diagnostics) {
  clang::CompilerInstance compiler;
  clang::DiagnosticsEngine option_errors(new clang::DiagnosticIDs, new clang::DiagnosticOptions,
                                         &diagnostics, /*ShouldOwnClient=*/false);
  if (!clang::CompilerInvocation::CreateFromArgs(compiler.getInvocation(), command_line(request),
                                                 option_errors)) {
    return;
  }
  const auto files = files_for(request.source);
#if CLANG_VERSION_MAJOR >= 20
  compiler.createDiagnostics(*files, &diagnostics, /*ShouldOwnClient=*/false);
#else
  compiler.createDiagnostics(&diagnostics, /*ShouldOwnClient=*/false);
#endif
  compiler.createFileManager(files);
  compiler.ExecuteAction(action);
}

}  // namespace

uint32_t file_index(Tree& tree, std::string_view name) {
  const auto index = std::ranges::find(tree.files, name) - tree.files.begin();
  if (index == std::ssize(tree.files)) tree.files.emplace_back(name);
  return static_cast<uint32_t>(index);
}

Reply serve(const Request& request) {
  Tree tree;
  std::string text;
  Diagnostics diagnostics(tree);
  TreeAction parse(tree);
  TextAction preprocess(text);
  const bool wants_tree = request.task == Task::Parse;
  execute(request, wants_tree ? static_cast<clang::FrontendAction&>(parse) : preprocess,
          diagnostics);
  if (diagnostics.error()) return *diagnostics.error();
  if (!wants_tree) return text;
  tree.files.front().clear();
  return tree;
}

}  // namespace clhunt::syntax::helper
