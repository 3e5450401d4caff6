#include "tools/clhunt/shared/failing_case.hpp"

#include <fmt/core.h>

#include "diagnosis/tuning.hpp"
#include "testcase/spirv.hpp"
#include "tools/clhunt/shared/output.hpp"

namespace clhunt::tools {
namespace {

std::optional<diagnosis::Opinion> difference_in(const std::string& name,
                                                const diagnosis::Prepared& prepared,
                                                const diagnosis::Sides& sides,
                                                runner::Runner& runner) {
  diagnosis::SecondOpinion second(sides, runner.limits());
  if (!second.may_add_to(prepared)) return std::nullopt;
  runner.limits().keeps_outputs = true;
  diagnosis::Opinion opinion = second.add_to(prepared, diagnosis::examine(runner, prepared));
  runner.limits().keeps_outputs = false;
  if (opinion.result.outcome == Outcome::Differs) {
    print_err("{}: differs: {}\n", name, opinion.result.title);
    return opinion;
  }
  if (!opinion.remark.empty()) print_err("{}: {}\n", name, opinion.remark);
  if (opinion.result.outcome == Outcome::Invalid)
    print_err("{}: invalid: {}\n", name, opinion.result.title);
  return opinion.has_other_values ? std::optional(opinion) : std::nullopt;
}

}  // namespace

void FailingCaseOptions::declare(Command& command) {
  command.positional("CASE", path, "A case or a plain kernel");
  target.declare(command);
  cases.declare(command);
  jobs.declare(command);
  command.option("--time D", time, "Stop after this long, with what was found so far");
  command.option("--repeat N", repeat,
                 fmt::format("Run the input up to N times to see it fail; {} by default",
                             diagnosis::kRunsToSeeAFailure));
}

diagnosis::MinimiseOptions FailingCaseOptions::minimise_options() const {
  using Clock = std::chrono::steady_clock;
  diagnosis::MinimiseOptions options{.jobs = jobs.count(), .limits = target.limits()};
  if (time)
    options.limits.deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(*time);
  return options;
}

std::optional<FailingCase> FailingCaseOptions::load_and_run(const AgainstOptions* against) const {
  const testcase::NamedCase named = cases.load_one(path);
  testcase::require_source(named.test, "reduced or rewritten");
  runner::Target resolved = target.resolve();
  syntax::Frontend frontend;
  diagnosis::Prepared prepared = prepare_and_show(frontend, named, resolved.device.capabilities);
  runner::Runner runner(resolved, target.limits());
  if (against != nullptr) {
    const diagnosis::Sides sides = {resolved, against->resolve(target)};
    if (const auto opinion = difference_in(named.name, prepared, sides, runner))
      return FailingCase{prepared.test, resolved, opinion->result, {{prepared, sides}}};
  }
  const diagnosis::Trial trial =
      diagnosis::until_failure(repeat.value_or(diagnosis::kRunsToSeeAFailure));
  runner::Result result = diagnosis::reproduce(runner, prepared, trial).result;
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
