#include "tools/clhunt/shared/failing_case.hpp"

#include <fmt/core.h>

#include "diagnosis/soak.hpp"
#include "tools/clhunt/shared/output.hpp"

namespace clhunt::tools {

void FailingCaseOptions::declare(Command& command) {
  command.positional("CASE", path, "A case or a plain kernel");
  target.declare(command);
  cases.declare(command);
  jobs.declare(command);
  command.option("--time D", time, "Stop after this long, with what was found so far");
  command.option("--repeat N", repeat, "Run the input up to N times to see it fail; 24 by default");
}

diagnosis::MinimiseOptions FailingCaseOptions::minimise_options() const {
  using Clock = std::chrono::steady_clock;
  diagnosis::MinimiseOptions options{.jobs = jobs.count(), .limits = target.limits()};
  if (time)
    options.limits.deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(*time);
  return options;
}

std::optional<FailingCase> FailingCaseOptions::reproduce() const {
  const testcase::NamedCase named = cases.load_one(path);
  runner::Target resolved = target.resolve();
  syntax::Frontend frontend;
  diagnosis::Prepared prepared = prepare_and_show(frontend, named, resolved.device.capabilities);
  runner::Runner runner(resolved, target.limits());
  runner::Result result =
      diagnosis::soak(runner, prepared, {.most_runs = repeat.value_or(24)}).result;
  const std::string title = result.title.empty() ? "" : ": " + result.title;
  if (!is_failure(result.outcome)) {
    print_err("{}: does not fail on {} ({}{})\n", named.name, resolved.label(),
              name_of(result.outcome), title);
    return {};
  }
  print_err("{}: {} in {}{}\n", named.name, name_of(result.outcome), name_of(result.phase), title);
  return FailingCase{std::move(prepared.test), std::move(resolved), std::move(result)};
}

}  // namespace clhunt::tools
