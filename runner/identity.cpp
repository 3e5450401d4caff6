#include "runner/identity.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "runner/shell_words.hpp"

namespace clhunt::runner {
namespace {

// "DRM 3.49", "LLVM 15.0.6" or "6.1.0-18-amd64".
bool is_version_item(std::string_view item) {
  if (item.starts_with("DRM ") || item.starts_with("LLVM ")) return true;
  const size_t dot = item.find_first_not_of("0123456789");
  return dot != 0 && dot != std::string_view::npos && item[dot] == '.' &&
         item.find(' ') == std::string_view::npos;
}

// Of "navi21, DRM 3.49 / 6.1.0", "navi21".
std::string without_version_items(std::string_view list) {
  std::string kept;
  while (!list.empty()) {
    const size_t end = std::min({list.find(", "), list.find(" / "), list.size()});
    if (!is_version_item(list.substr(0, end)))
      kept.append(kept.empty() ? "" : ", ").append(list.substr(0, end));
    list.remove_prefix(std::min(list.find_first_not_of(", /", end), list.size()));
  }
  return kept;
}

// Mesa lists the versions in the innermost brackets.
std::string stable_device_name(std::string_view name) {
  std::string stable;
  size_t opened = std::string::npos;
  for (const char letter : name) {
    if (letter == '(') opened = stable.size();
    if (letter == ')' && opened != std::string::npos) {
      const std::string kept = without_version_items(std::string_view(stable).substr(opened + 1));
      stable.erase(std::exchange(opened, std::string::npos));
      if (kept.empty()) {
        stable.erase(stable.find_last_not_of(' ') + 1);
      } else {
        stable += '(' + kept + ')';
      }
    } else {
      stable += letter;
    }
  }
  return stable;
}

// The words of a shell command, each as written.
std::vector<std::string> command_words(std::string_view command) {
  std::vector<std::string> words(1);
  char quote = 0;
  bool escaped = false;
  for (const char letter : command) {
    if (quote == 0 && !escaped && std::isspace(static_cast<unsigned char>(letter)) != 0) {
      words.emplace_back();
      continue;
    }
    words.back() += letter;
    if (std::exchange(escaped, false)) continue;
    escaped = letter == '\\' && quote != '\'';
    if (letter == quote) {
      quote = 0;
    } else if (quote == 0 && (letter == '\'' || letter == '"')) {
      quote = letter;
    }
  }
  std::erase(words, "");
  return words;
}

std::string stable_command(std::string_view command) {
  std::string stable;
  for (const std::string& written : command_words(command)) {
    std::string bare = written;
    std::erase_if(bare, [](char c) { return c == '\'' || c == '"' || c == '\\'; });
    const size_t slash = bare.rfind('/');
    const bool is_program = stable.empty() && bare.find('=') == std::string::npos;
    const bool is_path = slash != std::string::npos && slash + 1 < bare.size() &&
                         (is_program || bare.find_first_of("/.~$") == 0);
    stable.append(stable.empty() ? "" : " ").append(is_path ? bare.substr(slash + 1) : written);
  }
  return stable;
}

}  // namespace

std::string Identity::text() const {
  std::string text = environment.empty() ? driver : driver + " with";
  for (const std::string& setting : environment) {
    text += ' ';
    for (const char letter : shell_word(setting))
      text += letter == '\n' ? "'$'\\n''" : std::string(1, letter);
  }
  return text;
}

Identity identity_of(const Target& target) {
  std::string driver = stable_name(target.driver);
  if (!target.producer.empty()) driver += " through";
  for (const std::string& word : command_words(stable_command(target.producer))) {
    if (word.find('{') == std::string::npos) driver += ' ' + word;
  }
  if (target.launches == Launches::Forbidden) driver += " built only";
  return {driver, stable_environment(target.environment)};
}

std::string stable_name(std::string_view name) {
  return name.find("{}") != std::string_view::npos ? stable_command(name)
                                                   : stable_device_name(name);
}

std::vector<std::string> stable_environment(const std::vector<std::string>& settings) {
  std::map<std::string, std::string> last;
  for (const std::string& setting : settings) last[setting.substr(0, setting.find('='))] = setting;
  std::vector<std::string> sorted;
  sorted.reserve(last.size());
  for (const auto& [variable, setting] : last) sorted.push_back(setting);
  return sorted;
}

}  // namespace clhunt::runner
