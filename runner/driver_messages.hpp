// Reads what a driver wrote before it failed.
#pragma once

#include <string>
#include <string_view>

namespace clhunt::runner {

// The first message that is known to announce a fatal error, on one line; empty if there is none.
std::string fatal_message(std::string_view output);
// The last line that is not blank; empty if that is a compiler's warning.
std::string last_line(std::string_view output);
// The first error of a build log, without its file and line; empty if it has only warnings.
std::string first_error(std::string_view log);

// With the line of the log that it announces, if it ends in a colon.
std::string with_sequel(const std::string& message, std::string_view log);

// The message without what varies between cases of one bug: numbers, addresses, paths, names
// from the kernel, types.
std::string without_details(std::string_view message);

// Valid UTF-8 without control characters, apart from tabs and line ends. Of more than `most`
// bytes, the start and the end.
std::string printable(std::string_view text, size_t most);

}  // namespace clhunt::runner
