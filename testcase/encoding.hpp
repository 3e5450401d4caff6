// Source is bytes. Only a byte-order mark changes how a file is read; nothing else is guessed or
// rewritten, and line ends stay as they are.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace clhunt::testcase {

inline constexpr std::string_view kUtf8Mark = "\ufeff";

// What a file's byte-order mark says.
enum class Encoding : uint8_t { Unmarked, Utf8, Utf32Le, Utf32Be, Utf16Le, Utf16Be };

struct TextFile {
  Encoding encoding = Encoding::Unmarked;
  std::string text;  // without the mark; UTF-16 and UTF-32 are converted to UTF-8
  std::string tail;  // the NUL of a dumped C string, or the Ctrl-Z that ends a DOS file
};

// Throws InputError for binary data, and for UTF-16 or UTF-32 that is damaged.
TextFile decode_file(std::string_view bytes, std::string_view file_name);
// The inverse, to the byte. Throws InputError if the encoding cannot hold an edited text.
std::string encode_file(const TextFile& file);

// The text of decode_file.
std::string decode_text(std::string_view bytes, std::string_view file_name);
std::string read_text(const std::filesystem::path& path);
// For a path that another file names, which must be a regular file and not a pipe or a device.
std::string read_named_source(const std::filesystem::path& path);

// How the line that holds `offset` ends: LF, CRLF or CR. A last line without an end takes that of
// the line above, or else LF.
std::string_view line_end_at(std::string_view text, size_t offset = 0);
// For new lines that go into a file: `text` with each of its line ends replaced by `line_end`.
std::string with_line_ends(std::string_view text, std::string_view line_end);

// For display and JSON: whatever is not UTF-8 becomes U+FFFD.
std::string valid_utf8(std::string_view bytes);

}  // namespace clhunt::testcase
