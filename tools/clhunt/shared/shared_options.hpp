// The option groups that several subcommands take.
#pragma once

#include <string>
#include <vector>

#include "runner/limits.hpp"
#include "runner/target.hpp"
#include "testcase/load.hpp"
#include "tools/clhunt/shared/command_line.hpp"

namespace clhunt::tools {

// TARGET, and the limits on a test.
struct TargetOptions {
  runner::TargetRequest request;
  std::optional<Seconds> timeout;
  std::optional<uint64_t> memory_mebibytes;
  bool no_guards = false;

  void declare(Command& command);
  // Says on standard error which device it took, if none was named.
  runner::Target find() const;
  // The same for a command that runs cases. It says so if the target will not run them all the way.
  runner::Target resolve() const;
  // With the flag that Ctrl-C sets.
  runner::Limits limits() const;
};

// A second target to compare with.
struct AgainstOptions {
  runner::TargetRequest request;

  // `purpose` starts the help: "Compare with a run on this driver".
  void declare(Command& command, const std::string& purpose);
  bool is_given() const { return !request.names_none() || !request.environment.empty(); }
  // With only --against-env, it is the first target under another environment.
  std::optional<runner::Target> resolve(const TargetOptions& first) const;
};

// --kernel, --options, --global, --local and --arg.
struct CaseOptions {
  testcase::Overrides overrides;

  void declare(Command& command);
  std::vector<testcase::NamedCase> load(const std::vector<std::string>& paths) const;
  // Throws InputError if the file holds several cases.
  testcase::NamedCase load_one(const std::string& path) const;
};

struct JobsOption {
  std::optional<uint64_t> value;

  void declare(Command& command);
  // The cores that this process may use, unless given.
  int count() const;
};

void declare_json(Command& command, bool& json);

}  // namespace clhunt::tools
