// Text files as people save them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace clhunt::corpus {

inline constexpr std::string_view kUtf8Mark = "\ufeff";

// UTF-8, UTF-16, UTF-32 or a one-byte code page, with any line ends, as UTF-8 in which every line
// ends with LF. A byte-order mark and trailing NULs are dropped. Throws InputError for binary data.
std::string decode_text(std::string_view bytes, std::string_view file_name);

// The decoded file, with Unicode's other spaces turned into plain ones outside literals.
std::string read_text(const std::filesystem::path& path);
// For a path that another file names, which must be a regular file and not a pipe or a device.
std::string read_named_source(const std::filesystem::path& path);

}  // namespace clhunt::corpus
