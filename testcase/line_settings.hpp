// The words of the form KEY=VALUE on a header line, such as file=in.npy.
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace clhunt::testcase {

struct LineSettings {
  std::map<std::string, std::string> values;
  std::string rest;  // the line without them

  std::optional<std::string> find(const std::string& key) const;
};

// A value with blanks stands in double quotes. Throws InputError for a key that is not `known`.
LineSettings split_settings(std::string_view text, std::initializer_list<std::string_view> known);

// Whether `text` is a name, and then file=.
bool names_data_file(std::string_view text);
// " file=NAME"
std::string format_file_setting(const std::string& name);

}  // namespace clhunt::testcase
