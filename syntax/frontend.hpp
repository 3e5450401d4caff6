// Source text -> syntax tree. Clang does the parsing, in a helper process that stays warm and is
// started again when a kernel kills it.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "syntax/tree.hpp"
#include "testcase/capabilities.hpp"

namespace clhunt::process {
class Child;
}

namespace clhunt::syntax {

enum class ParseFailure : uint8_t {
  Rejected,  // the source has an error
  Crashed,   // or ran out of memory
  Hung,
  Unavailable,  // clhunt was built without Clang
};

struct ParseError {
  ParseFailure failure = ParseFailure::Rejected;
  std::string message;  // the first error
  int line = 0;         // of the source, or of `file`; 0 if there is none
  std::string file;     // empty unless a #line names one
};

struct Parsed {
  std::optional<Tree> tree;
  ParseError error;  // where there is no tree
};

struct Preprocessed {
  std::optional<std::string> text;
  ParseError error;  // where there is no text
};

// False in a build without Clang.
bool has_clang();

// One for each thread. The helper starts at the first use. Of the build options only -D, -U and
// -cl-* reach Clang, and it reads no file but its own headers.
class Frontend {
 public:
  // The limit is on the processor time of one request.
  explicit Frontend(std::chrono::seconds limit = std::chrono::seconds(10));
  ~Frontend();
  Frontend(Frontend&&) noexcept;
  Frontend& operator=(Frontend&&) noexcept;

  Parsed parse(std::string_view source, std::string_view options, const Capabilities& device);

  // Text that needs no -D: the source's own macros and #if are resolved, and comments and #line
  // are gone. Pragmas stay, and so do OpenCL's macros such as INT_MAX and as_int.
  Preprocessed preprocess(std::string_view source, std::string_view options,
                          const Capabilities& device);

 private:
  std::optional<std::string> exchange(const std::string& request, ParseError& error);

  std::chrono::seconds limit_;
  std::unique_ptr<process::Child> helper_;
};

}  // namespace clhunt::syntax
