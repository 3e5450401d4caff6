// What a subcommand needs to declare its options. It hides CLI11, which is slow to compile.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace clhunt::tools {

enum class Exit : uint8_t {
  Done = 0,
  Failure = 1,  // a driver failed, a kernel is ill defined, or a recorded outcome got worse
  BadInput = 2,
  NothingToDo = 3,
  BisectSkip = 125,
  BisectAbort = 128,
  Interrupted = 130,
};

using Seconds = std::chrono::duration<double>;

// A command or subcommand. Each `value` must live as long as the action does.
class Command {
 public:
  Command(CLI::App& app, Exit& status, std::span<char*> words)
      : app_(&app), status_(&status), words_(words) {}

  // `example` is a whole command line, for --help.
  Command subcommand(const std::string& name, const std::string& summary,
                     const std::string& example);
  void action(std::function<Exit()> run);

  void flag(const std::string& name, bool& value, const std::string& help);
  // `name` is "--out DIR": the flag, then what stands for its value in --help.
  void option(const std::string& name, std::optional<std::string>& value, const std::string& help);
  void option(const std::string& name, std::optional<uint64_t>& value, const std::string& help);
  void option(const std::string& name, std::optional<Seconds>& value, const std::string& help);
  void option(const std::string& name, std::vector<std::string>& values, const std::string& help);
  void required_option(const std::string& name, std::string& value, const std::string& help);
  void positional(const std::string& name, std::string& value, const std::string& help);
  void positional(const std::string& name, std::vector<std::string>& values,
                  const std::string& help);
  // The words after `--`, exactly as they were given.
  void program(const std::string& name, std::vector<std::string>& words, const std::string& help);

 private:
  CLI::App* app_;
  Exit* status_;
  std::span<char*> words_;
};

// Declares the commands, parses the arguments and runs the one chosen. Throws InputError.
Exit run_command_line(int count, char** arguments, const std::function<void(Command&)>& declare);

// "90s", "20m", "8h" or "1h30m". Throws InputError.
Seconds parse_duration(const std::string& text);

}  // namespace clhunt::tools
