#include "testcase/line_settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "testcase/input_error.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {

std::optional<std::string> LineSettings::find(const std::string& key) const {
  const auto found = values.find(key);
  return found == values.end() ? std::nullopt : std::optional(found->second);
}

LineSettings split_settings(std::string_view text, std::initializer_list<std::string_view> known) {
  LineSettings settings;
  for (size_t equals = text.find('='); equals != std::string_view::npos; equals = text.find('=')) {
    const std::string_view before = trim(text.substr(0, equals));
    const size_t start = before.find_last_of(" \t]") + 1;
    const std::string key = lower_case(before.substr(start));
    if (std::ranges::count(known, key) == 0) {
      throw InputError(fmt::format("unexpected {}; this line takes values, or {}=",
                                   excerpt(key + '='), fmt::join(known, "= or ")));
    }
    settings.rest.append(before.substr(0, start)) += ' ';
    text.remove_prefix(equals + 1);
    std::optional<std::string> value = take_quoted(text);
    if (!value) value = take_word(text);
    if (value->empty()) throw InputError(fmt::format("nothing follows {}=", key));
    if (!settings.values.emplace(key, *value).second)
      throw InputError(fmt::format("a second {}=", key));
  }
  settings.rest += text;
  return settings;
}

bool names_data_file(std::string_view text) {
  take_word(text, " \t,");
  return lower_case(take_word(text, " \t,=")) == "file" && trim(text).starts_with('=');
}

std::string format_file_setting(const std::string& name) {
  const std::string quoted = quote(name);
  const bool is_plain = quoted.size() == name.size() + 2 && name.find(' ') == std::string::npos;
  return " file=" + (is_plain ? name : quoted);
}

}  // namespace clhunt::testcase
