#include "diagnosis/experiments/switch_table.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <cstring>
#include <nlohmann/json.hpp>

#include "testcase/encoding.hpp"
#include "testcase/input_error.hpp"
#include "testcase/is_one_of.hpp"
#include "testcase/words.hpp"

namespace clhunt::diagnosis {
namespace {

constexpr const char* kShippedSwitches =
#include "switches.inc"
    ;

bool fits(const nlohmann::json& entry, const runner::Target& target) {
  const std::string names = testcase::lower_case(target.driver + '\n' + target.device.platform);
  const std::string driver = testcase::lower_case(entry.at("driver").get<std::string>());
  return names.find(driver) != std::string::npos &&
         ::strverscmp(target.version.c_str(), entry.value("from_version", "").c_str()) >= 0;
}

std::string checked_setting(const std::string& setting) {
  if (!setting.starts_with('-') && !testcase::is_identifier(setting.substr(0, setting.find('='))))
    throw InputError(testcase::excerpt(setting) + " is neither NAME=VALUE nor a build option");
  if (!setting.starts_with('-') && setting.find('=') == std::string::npos)
    throw InputError(testcase::excerpt(setting) + " has no value; write it as NAME=VALUE");
  return setting;
}

void add_entries(std::string_view text, const runner::Target& target, Switches& switches) {
  const nlohmann::json table =
      nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  if (!table.is_array()) throw InputError("the table must be a list of entries");
  for (const nlohmann::json& entry : table) {
    const bool is_wanted = fits(entry, target);
    for (const auto& item : entry.items()) {
      if (!is_one_of(item.key(), {"driver", "from_version", "switches"}))
        throw InputError("unknown key " + testcase::excerpt(item.key()));
    }
    for (const std::string& setting : entry.value("switches", std::vector<std::string>())) {
      std::string checked = checked_setting(setting);
      if (is_wanted) switches.cures.push_back(std::move(checked));
    }
  }
}

}  // namespace

Switches switches_for(const runner::Target& target) {
  Switches switches;
  if (const char* file = std::getenv("CLHUNT_SWITCHES"); file != nullptr && *file != '\0') {
    try {
      add_entries(testcase::read_text(file), target, switches);
    } catch (const std::exception& error) {
      throw InputError(fmt::format("CLHUNT_SWITCHES={}: {}", file, error.what()));
    }
  }
  add_entries(kShippedSwitches, target, switches);
  return switches;
}

}  // namespace clhunt::diagnosis
