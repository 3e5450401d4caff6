#include "testcase/encoding.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <optional>

#include "testcase/files.hpp"
#include "testcase/input_error.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

using namespace std::string_view_literals;

struct MarkedEncoding {
  Encoding encoding;
  std::string_view mark;
  const char* converted_as;  // iconv's name for it; none where the bytes stay as they are
};

// UTF-32's mark starts with UTF-16's, and every file starts with the empty one.
constexpr std::array<MarkedEncoding, 6> kMarks = {
    {{Encoding::Utf8, kUtf8Mark, nullptr},
     {Encoding::Utf32Le, "\xff\xfe\0\0"sv, "UTF-32LE"},
     {Encoding::Utf32Be, "\0\0\xfe\xff"sv, "UTF-32BE"},
     {Encoding::Utf16Le, "\xff\xfe", "UTF-16LE"},
     {Encoding::Utf16Be, "\xfe\xff", "UTF-16BE"},
     {Encoding::Unmarked, "", nullptr}}};

// Nothing if the bytes are not valid in `from`.
std::optional<std::string> converted(std::string bytes, const char* from, const char* to) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<intptr_t>(converter) == -1)
    throw InputError(fmt::format("this system cannot convert {} to {}", from, to));
  std::string result(4 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = result.data();
  size_t unread = bytes.size();
  size_t room = result.size();
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  if (unread != 0) return std::nullopt;
  result.resize(result.size() - room);
  return result;
}

}  // namespace

TextFile decode_file(std::string_view bytes, std::string_view file_name) {
  const MarkedEncoding& marked = *std::ranges::find_if(
      kMarks, [bytes](const MarkedEncoding& each) { return bytes.starts_with(each.mark); });
  std::optional<std::string> text(bytes.substr(marked.mark.size()));
  if (marked.converted_as != nullptr)
    text = converted(std::move(*text), marked.converted_as, "UTF-8");
  if (!text) {
    throw InputError(fmt::format("{}: the file has the byte-order mark of {}, but is not valid {}",
                                 file_name, marked.converted_as, marked.converted_as));
  }
  const size_t past_last = text->find_last_not_of("\0\x1a\r\n"sv) + 1;
  const size_t end = std::min(text->find_first_of("\0\x1a"sv, past_last), text->size());
  if (const size_t nul = text->find('\0'); nul < end) {
    throw InputError(
        fmt::format("{}:{}: a NUL byte; this is binary data, or UTF-16 or UTF-32 that lacks its "
                    "byte-order mark (save it as UTF-8)",
                    file_name, line_at(*text, nul)));
  }
  return {marked.encoding, text->substr(0, end), text->substr(end)};
}

std::string encode_file(const TextFile& file) {
  const MarkedEncoding& marked =
      *std::ranges::find(kMarks, file.encoding, &MarkedEncoding::encoding);
  std::optional<std::string> bytes = file.text + file.tail;
  if (marked.converted_as != nullptr)
    bytes = converted(std::move(*bytes), "UTF-8", marked.converted_as);
  if (!bytes) {
    throw InputError(
        fmt::format("text that is not UTF-8 cannot go into a {} file", marked.converted_as));
  }
  return bytes->insert(0, marked.mark);
}

std::string decode_text(std::string_view bytes, std::string_view file_name) {
  return decode_file(bytes, file_name).text;
}

std::string read_text(const std::filesystem::path& path) {
  return decode_text(read_file(path), path.string());
}

std::string read_named_source(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) {
    throw InputError(fmt::format("cannot read {}: not a regular file", path.string()));
  }
  return read_text(path);
}

std::string_view line_end_at(std::string_view text, size_t offset) {
  size_t at = text.find_first_of("\r\n", offset);
  if (at == std::string_view::npos) at = text.find_last_of("\r\n");
  if (at == std::string_view::npos) return "\n";
  if (text[at] == '\n') return at > 0 && text[at - 1] == '\r' ? "\r\n" : "\n";
  return line_end_length(text.substr(at)) == 2 ? "\r\n" : "\r";
}

std::string with_line_ends(std::string_view text, std::string_view line_end) {
  std::string result;
  while (!text.empty()) {
    const size_t before = text.size();
    const std::string_view line = take_line(text);
    result.append(line).append(line.size() < before ? line_end : "");
  }
  return result;
}

std::string valid_utf8(std::string_view bytes) {
  using nlohmann::json;
  return json::parse(json(bytes).dump(-1, ' ', false, json::error_handler_t::replace));
}

}  // namespace clhunt::testcase
