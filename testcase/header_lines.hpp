// The layout of a case file: where its header lies, and how the header splits into keyed lines.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "testcase/case.hpp"
#include "testcase/enum_names.hpp"

namespace clhunt::testcase {

// A case is written in the first version that can hold it. The second has data files, views and a
// null local size, and the third a SPIR-V module.
inline constexpr int kNewestFormat = 3;

enum class Key : uint8_t {
  Version,
  Kernel,
  Options,
  Build,
  Requires,
  Global,
  Local,
  Offset,
  Arg,
  Expect,
  Printed,
  Outcome,
  Earlier,
  Got,
  Module,
  Source,  // ends the header early
};
inline constexpr EnumNames<Key, 16> kKeyNames{
    {"clhunt", "kernel", "options", "build", "requires", "global", "local", "offset", "arg",
     "expect", "printed", "outcome", "earlier", "got", "spirv-module", "source"}};
inline constexpr EnumNames<BuildRoute, 3> kRouteNames{
    {"direct", "compile-then-link", "through-binary"}};

// One `// @key text` line with its continuations, or one line of a comment among them.
struct HeaderLine {
  std::optional<Key> key;  // nothing for a note or a comment
  std::string name;        // the key as written; empty for a comment
  std::string text;
  int line = 0;
  size_t begin = 0;  // in the file
  size_t end = 0;    // past the last line end
};

struct Header {
  std::vector<HeaderLine> lines;
  size_t begin = 0;
  size_t end = 0;
};

// A header stands among the comments that open the file, from their first keyed line to their last
// known key and the keyed lines right below that. Without a known key it is empty.
Header find_header(std::string_view text);

// The offset of the first line of `source` that looks like a header line with a known key.
std::optional<size_t> find_keyed_line(std::string_view source, std::optional<Key> wanted = {});

// `// @name text` and a line end, continued with `@+` past column 100.
std::string format_header_line(std::string_view name, std::string_view text);

// Free text goes in quotes only where it could not stand on a comment line as it is.
std::string format_free_text(std::string_view text);
std::string parse_free_text(std::string_view text);

}  // namespace clhunt::testcase
