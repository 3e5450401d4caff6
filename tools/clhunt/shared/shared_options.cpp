#include "tools/clhunt/shared/shared_options.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>
#include <iterator>

#include "runner/probing.hpp"
#include "testcase/input_error.hpp"
#include "tools/clhunt/shared/interrupt.hpp"
#include "tools/clhunt/shared/output.hpp"

namespace clhunt::tools {
namespace {

constexpr uint64_t kMostJobs = 1024;
constexpr uint64_t kMostMebibytes = uint64_t{1} << 30;

}  // namespace

void TargetOptions::declare(Command& command) {
  command.option("--device X", request.devices,
                 "An index from `clhunt devices`, or part of a platform or device name");
  command.option("--icd LIBRARY", request.libraries,
                 "A driver that is not installed; only it is loaded");
  command.option("--compiler 'COMMAND {}'", request.compilers,
                 "An offline compiler: {} is the source file, {options} the options");
  command.option("--env K=V", request.environment, "A variable for the driver");
  command.flag("--build-only", request.build_only,
               "Compile as far as machine code, and let no kernel run on the device");
  command.option("--spirv 'COMMAND {} {out}'", request.spirv,
                 "Give the driver the SPIR-V that this makes of each kernel");
  command.option("--via 'COMMAND'", request.via,
                 "Reach the driver by `COMMAND clhunt serve`, as with 'ssh board'");
  command.option("--timeout D", timeout,
                 fmt::format("The limit on one phase of one test (default {:g}s)",
                             runner::Limits().timeout.count()));
  command.option("--memory MIB", memory_mebibytes,
                 fmt::format("The limit on a worker's memory (default {})",
                             runner::Limits().memory_bytes >> 20));
  command.flag("--no-guards", no_guards,
               "Give buffers no guard zones, for a driver that checks bounds itself");
}

runner::Target TargetOptions::find() const {
  runner::Target target = runner::resolve_target(request);
  if (request.names_none()) print_err("Using {}, {}\n", target.label(), target.device.name);
  return target;
}

runner::Target TargetOptions::resolve() const {
  runner::Target target = find();
  runner::probe_launches(target);
  if (const auto caveat = runner::caveat_about(target)) print_err("{}\n", *caveat);
  return target;
}

runner::Limits TargetOptions::limits() const {
  runner::Limits limits{.guard_zones = !no_guards, .stop = &interrupt_flag()};
  if (timeout) limits.timeout = *timeout;
  if (memory_mebibytes) {
    if (*memory_mebibytes == 0 || *memory_mebibytes > kMostMebibytes)
      throw InputError("--memory takes a positive number of MiB");
    limits.memory_bytes = *memory_mebibytes << 20;
  }
  return limits;
}

void AgainstOptions::declare(Command& command, const std::string& purpose) {
  command.option("--against-icd LIBRARY", request.libraries, purpose);
  command.option("--against-device X", request.devices, "The same, for an installed device");
  command.option("--against-env K=V", request.environment, "A variable for that run only");
}

std::optional<runner::Target> AgainstOptions::resolve(const TargetOptions& first) const {
  if (!is_given()) return std::nullopt;
  runner::TargetRequest whole = request.names_none() ? first.request : request;
  whole.environment = first.request.environment;
  whole.spirv = first.request.spirv;
  whole.environment.insert(whole.environment.end(), request.environment.begin(),
                           request.environment.end());
  return runner::resolve_target(whole);
}

void CaseOptions::declare(Command& command) {
  command.option("--kernel NAME", overrides.kernel, "The kernel to launch");
  command.option("--options TEXT", overrides.options, "Build options, such as '-DN=3 -I include'");
  command.option("--global SIZES", overrides.global, "The global size, such as '16 4'");
  command.option("--local SIZES", overrides.local, "The work-group size");
  command.option("--arg 'NAME TYPE VALUES'", overrides.arguments,
                 "An argument, such as 'in float[8] 1 2'");
}

std::vector<testcase::NamedCase> CaseOptions::load(const std::vector<std::string>& paths) const {
  std::vector<testcase::NamedCase> cases;
  for (const std::string& path : paths)
    std::ranges::move(testcase::load_cases(path, overrides), std::back_inserter(cases));
  return cases;
}

testcase::NamedCase CaseOptions::load_one(const std::string& path) const {
  std::vector<testcase::NamedCase> cases = load({path});
  if (cases.size() != 1)
    throw InputError(
        fmt::format("{} holds {} cases, and this command takes one", path, cases.size()));
  return std::move(cases.front());
}

void JobsOption::declare(Command& command) {
  command.option("--jobs N", value, "Tests to run at once (default: one for each core)");
}

int JobsOption::count() const {
  if (value && (*value == 0 || *value > kMostJobs))
    throw InputError(fmt::format("--jobs takes 1 to {}", kMostJobs));
  if (value) return static_cast<int>(*value);
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void declare_json(Command& command, bool& json) {
  command.flag("--json", json,
               "Write one JSON object per line, and nothing else, to standard output");
}

}  // namespace clhunt::tools
