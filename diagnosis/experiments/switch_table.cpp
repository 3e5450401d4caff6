#include "diagnosis/experiments/switch_table.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <cstring>
#include <nlohmann/json.hpp>

#include "testcase/encoding.hpp"
#include "testcase/input_error.hpp"
#include "testcase/words.hpp"

namespace clhunt::diagnosis {
namespace {

constexpr const char* kShippedSwitches =
#include "switches.inc"
    ;
constexpr std::string_view kGap = "{}";

// One object of the table. A value of the wrong type is refused by the name of its key.
class TableObject {
 public:
  TableObject(const nlohmann::json& object, const std::vector<std::string>& keys)
      : object_(object) {
    const std::string known = testcase::join_words(keys, ", ");
    if (!object.is_object()) throw InputError("expected { } with some of the keys " + known);
    for (const auto& item : object.items()) {
      if (std::ranges::count(keys, item.key()) == 0) {
        throw InputError(fmt::format("unknown key {}; the keys here are {}",
                                     testcase::excerpt(item.key()), known));
      }
    }
  }

  std::string text(const char* key) const { return value<std::string>(key, "a string"); }
  std::vector<std::string> list(const char* key) const {
    return value<std::vector<std::string>>(key, "a list of strings");
  }

 private:
  template <typename T>
  T value(const char* key, std::string_view wanted) const try {
    return object_.value(key, T());
  } catch (const nlohmann::json::type_error&) {
    throw InputError(fmt::format("\"{}\" must be {}", key, wanted));
  }

  const nlohmann::json& object_;
};

std::string checked_variable(const std::string& setting) {
  const size_t equals = setting.find('=');
  if (equals == std::string::npos || !testcase::is_identifier(setting.substr(0, equals)))
    throw InputError(testcase::excerpt(setting) + " is not NAME=VALUE");
  return setting;
}

std::string with_gap(const TableObject& object, const char* key) {
  const std::string setting = object.text(key);
  if (setting.find(kGap) == std::string::npos)
    throw InputError(fmt::format("\"bisect\" needs \"{}\", with {} in its value", key, kGap));
  return checked_variable(setting);
}

bool fits(const TableObject& entry, const runner::Target& target) {
  const auto mentions = [](const std::string& name, const std::string& part) {
    return testcase::lower_case(name).find(testcase::lower_case(part)) != std::string::npos;
  };
  const auto is_from = [&](const std::string& version) {
    return ::strverscmp(target.version.c_str(), version.c_str()) >= 0;
  };
  const std::string driver = entry.text("driver");
  const std::string device = entry.text("device");
  const std::string from = entry.text("from_version");
  const std::string before = entry.text("before_version");
  if (driver.empty() && device.empty()) throw InputError("it needs \"driver\" or \"device\"");
  return (mentions(target.driver, driver) || mentions(target.device.platform, driver)) &&
         mentions(target.device.name, device) && is_from(from) &&
         (before.empty() || !is_from(before));
}

// An entry for another driver is checked too, so that a mistake shows at once.
void add_entry(const nlohmann::json& json, const runner::Target& target, Switches& switches) {
  const TableObject entry(json, {"driver", "device", "from_version", "before_version", "switches",
                                 "paths", "bisect", "dump"});
  Switches own{entry.list("switches")};
  for (const std::string& setting : own.cures) {
    if (!setting.starts_with('-')) checked_variable(setting);
  }
  for (const std::string& setting : entry.list("paths"))
    own.paths.push_back(checked_variable(setting));
  if (json.contains("bisect")) {
    const TableObject bisect(json.at("bisect"), {"limit", "disable", "suspects"});
    own.bisection = {with_gap(bisect, "limit"), with_gap(bisect, "disable"),
                     bisect.list("suspects")};
  }
  if (json.contains("dump")) {
    const TableObject dump(json.at("dump"), {"settings", "files", "printed"});
    for (const std::string& setting : dump.list("settings")) checked_variable(setting);
    own.dumping = {dump.list("settings"), dump.list("files"), dump.text("printed")};
  }
  if (!fits(entry, target)) return;
  switches.cures.insert(switches.cures.end(), own.cures.begin(), own.cures.end());
  switches.paths.insert(switches.paths.end(), own.paths.begin(), own.paths.end());
  if (!switches.bisection) switches.bisection = std::move(own.bisection);
  if (!switches.dumping) switches.dumping = std::move(own.dumping);
}

void add_entries(std::string_view text, const runner::Target& target, Switches& switches) {
  const nlohmann::json table =
      nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  if (!table.is_array()) throw InputError("the table must be a list of entries");
  for (size_t index = 0; index < table.size(); ++index) {
    try {
      add_entry(table[index], target, switches);
    } catch (const InputError& error) {
      throw InputError(fmt::format("entry {}: {}", index + 1, error.what()));
    }
  }
}

std::string with_gap_filled(std::string setting, const std::string& text) {
  return setting.replace(setting.find(kGap), kGap.size(), text);
}

}  // namespace

std::string Bisection::limited_to(size_t passes) const {
  return with_gap_filled(limit, std::to_string(passes));
}

std::string Bisection::without(const std::string& pass) const {
  return with_gap_filled(disable, pass);
}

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
