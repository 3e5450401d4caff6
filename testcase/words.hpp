// Lines, words and quoted strings, as the text formats use them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clhunt::testcase {

inline constexpr std::string_view kBlanks = " \t\n\r\f\v";

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
bool is_identifier(std::string_view text);
bool is_decimal(std::string_view text);

// The pieces between separators, without the empty ones.
std::vector<std::string_view> split_words(std::string_view text,
                                          std::string_view separators = kBlanks);
std::string join_words(const std::vector<std::string>& words, std::string_view separator = " ");

// The length of the LF, CRLF or CR that `text` starts with; zero if there is none. A compiler takes
// all three for line ends, and so does everything here.
size_t line_end_length(std::string_view text);
bool ends_with_line_end(std::string_view text);

// Each removes what it returns from the front of `text`.
std::string_view take_line(std::string_view& text);  // the line end is dropped
std::string_view take_word(std::string_view& text, std::string_view separators = kBlanks);
// A string in double quotes, decoded. Nothing, and `text` as it was, if none starts there.
std::optional<std::string> take_quoted(std::string_view& text);

// In double quotes and on one line. Escapes are \" \\ \n \t and \xNN, which is used for control
// characters and for bytes that are not UTF-8.
std::string quote(std::string_view text);
// The start of `text` in single quotes, for a message.
std::string excerpt(std::string_view text);
// The length of the UTF-8 character that `text` starts with; zero if it is malformed.
size_t utf8_length(std::string_view text);
// The 1-based line on which `offset` lies.
int line_at(std::string_view text, size_t offset);

}  // namespace clhunt::testcase
