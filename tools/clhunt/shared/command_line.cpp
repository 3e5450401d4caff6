#include "tools/clhunt/shared/command_line.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <utility>

#include "testcase/input_error.hpp"

namespace clhunt::tools {
namespace {

constexpr Seconds kLongestDuration = std::chrono::hours(24 * 3650);

std::string flag_of(const std::string& name) { return name.substr(0, name.find(' ')); }

CLI::Option* add_value(CLI::App& app, const std::string& name, const std::string& help,
                       const std::function<void(const std::string&)>& take) {
  const auto take_or_explain = [take, flag = flag_of(name)](const std::string& text) {
    try {
      take(text);
    } catch (const InputError& error) {
      throw InputError(flag + ": " + error.what());
    }
  };
  return app.add_option_function<std::string>(flag_of(name), take_or_explain, help)
      ->type_name(name.substr(name.find(' ') + 1));
}

uint64_t parse_count(const std::string& text) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size())
    throw InputError("'" + text + "' is not a whole number from 0 up");
  return number;
}

}  // namespace

Seconds parse_duration(const std::string& text) {
  const std::map<std::string, double> unit_seconds = {{"ms", 0.001}, {"", 1},     {"s", 1},
                                                      {"m", 60},     {"h", 3600}, {"d", 86400}};
  const char* const end = text.data() + text.size();
  Seconds total{0};
  bool valid = true;
  for (const char* at = text.data(); valid && at != end;) {
    double number = 0;
    const auto [after, error] = std::from_chars(at, end, number, std::chars_format::fixed);
    at = std::find_if(after, end, [](unsigned char c) { return std::isalpha(c) == 0; });
    const auto unit = unit_seconds.find(std::string(after, at));
    valid = error == std::errc() && number >= 0 && unit != unit_seconds.end();
    if (valid) total += Seconds(number * unit->second);
  }
  if (valid && total > Seconds::zero() && total < kLongestDuration) return total;
  throw InputError("'" + text + "' is not a duration such as 90s, 20m or 8h");
}

Command Command::subcommand(const std::string& name, const std::string& summary,
                            const std::string& example) {
  app_->require_subcommand(1);
  CLI::App* added = app_->add_subcommand(name, summary);
  added->require_subcommand(0, 1);
  added->footer("Example:\n  " + example);
  return {*added, *status_, words_};
}

void Command::action(std::function<Exit()> run) {
  app_->callback([status = status_, run = std::move(run)] { *status = run(); });
}

void Command::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
}

void Command::option(const std::string& name, std::optional<std::string>& value,
                     const std::string& help) {
  add_value(*app_, name, help, [&value](const std::string& text) { value = text; });
}

void Command::option(const std::string& name, std::optional<uint64_t>& value,
                     const std::string& help) {
  add_value(*app_, name, help, [&value](const std::string& text) { value = parse_count(text); });
}

void Command::option(const std::string& name, std::optional<Seconds>& value,
                     const std::string& help) {
  add_value(*app_, name, help, [&value](const std::string& text) { value = parse_duration(text); });
}

void Command::option(const std::string& name, std::vector<std::string>& values,
                     const std::string& help) {
  add_value(*app_, name, help, [&values](const std::string& text) {
    values.push_back(text);
  })->trigger_on_parse();
}

void Command::required_option(const std::string& name, std::string& value,
                              const std::string& help) {
  add_value(*app_, name, help, [&value](const std::string& text) { value = text; })->required();
}

void Command::positional(const std::string& name, std::string& value, const std::string& help) {
  app_->add_option(name, value, help)->required()->type_name("");
}

void Command::positional(const std::string& name, std::vector<std::string>& values,
                         const std::string& help) {
  app_->add_option(name, values, help)->required()->type_name("");
}

// CLI11 would split a word such as [a,b], and take the program's options for ours.
void Command::program(const std::string& name, std::vector<std::string>& words,
                      const std::string& help) {
  const auto take = [&words, all = words_](const std::vector<std::string>& /*parsed*/) {
    const auto mark = std::ranges::find(all, std::string_view("--"));
    if (all.end() - mark < 2) throw InputError("put -- before the program");
    words.assign(mark + 1, all.end());
  };
  app_->add_option_function<std::vector<std::string>>(name, take, help)->required()->type_name("");
}

Exit run_command_line(int count, char** arguments, const std::function<void(Command&)>& declare) {
  CLI::App app("clhunt finds bugs in OpenCL drivers and hands them over ready to fix.", "clhunt");
  app.set_version_flag("--version", "clhunt " CLHUNT_VERSION);
  app.footer("Example:\n  clhunt fuzz --device pocl --time 20m --out hunt");
  Exit status = Exit::Done;
  Command root(app, status, {arguments, static_cast<size_t>(count)});
  declare(root);
  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& request) {
    app.exit(request);
  } catch (const CLI::ParseError& error) {
    if (count == 1) throw InputError("no command given\n\n" + app.help());
    if (app.get_subcommands().empty())
      throw InputError(std::string(arguments[1]) + " is not a command; see clhunt --help");
    throw InputError(std::string(error.what()) + "; see clhunt " +
                     app.get_subcommands().front()->get_name() + " --help");
  }
  return status;
}

}  // namespace clhunt::tools
