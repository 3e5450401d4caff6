#include "campaign/store/target_key.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/identity.hpp"

namespace clhunt::campaign {
namespace {

std::string without_number(const std::string& name) {
  const size_t mark = name.rfind(" #");
  const bool is_numbered =
      mark != std::string::npos && name.find_last_not_of("0123456789") == mark + 1;
  return is_numbered ? name.substr(0, mark) : name;
}

// A relative command is stored with its working folder in front: /home/me/./cc {}.
std::string without_dot_folders(std::string command) {
  for (size_t at = 0; (at = command.find("/./", at)) != std::string::npos;) command.erase(at, 2);
  return command;
}

}  // namespace

std::vector<std::string> target_key(const TargetRecord& target) {
  std::vector<std::string> key = {runner::stable_name(without_number(target.name))};
  std::vector<std::string> environment;
  for (size_t at = 0; at < target.selector.size(); ++at) {
    const std::string& option = target.selector[at];
    const bool has_value = option != "--build-only" && at + 1 < target.selector.size();
    const std::string value = has_value ? target.selector[++at] : "";
    if (option == "--env") {
      environment.push_back(value);
    } else {
      key.push_back(
          option + ' ' +
          (option == "--device" ? runner::stable_name(value) : without_dot_folders(value)));
    }
  }
  std::ranges::move(runner::stable_environment(environment), std::back_inserter(key));
  return key;
}

std::string free_target_name(const TargetRecord& target, const std::vector<TargetRecord>& others) {
  std::string name = target.name;
  for (int number = 2; std::ranges::count(others, name, &TargetRecord::name) > 0; ++number)
    name = fmt::format("{} #{}", without_number(target.name), number);
  return name;
}

}  // namespace clhunt::campaign
