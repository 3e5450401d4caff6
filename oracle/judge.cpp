#include <fmt/core.h>

#include <algorithm>

#include "oracle/interpreter/run.hpp"
#include "oracle/local_sizes.hpp"
#include "oracle/oracle.hpp"
#include "oracle/parameters.hpp"
#include "oracle/sub_group_layouts.hpp"
#include "syntax/build_options.hpp"
#include "testcase/api/model.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::oracle {
namespace {

using interpreter::Fault;
using interpreter::Geometry;
using interpreter::Invocation;

// Work-items are numbered in 32 bits.
constexpr double kMostWorkItems = 0x1p32;
constexpr uint64_t kBlindSteps = 100'000'000;

Geometry geometry_of(const Launch& launch) {
  const size_t dimensions = launch.global.size();
  if (dimensions < 1 || dimensions > 3 || launch.local.size() != dimensions ||
      (!launch.offset.empty() && launch.offset.size() != dimensions)) {
    throw InputError("the launch needs global and local sizes in the same 1 to 3 dimensions");
  }
  Geometry geometry{dimensions};
  std::ranges::copy(launch.global, geometry.global.begin());
  std::ranges::copy(launch.local, geometry.local.begin());
  std::ranges::copy(launch.offset, geometry.offset.begin());
  double items = 1;
  for (size_t axis = 0; axis < dimensions; ++axis) {
    if (launch.global[axis] == 0 || launch.local[axis] == 0) throw InputError("a launch size is 0");
    items *= static_cast<double>(std::max(launch.global[axis], launch.local[axis]));
  }
  if (items > kMostWorkItems) throw Fault(Problem::StepLimit, "the launch has too many work-items");
  return geometry;
}

void check_group_size(const Invocation& invocation, const KernelRun& test) {
  const Geometry& geometry = invocation.geometry;
  const auto required = required_group_size(invocation.tree, invocation.kernel);
  if (required && *required != geometry.local) {
    throw InputError("the local size is not the kernel's reqd_work_group_size");
  }
  const bool may_be_uneven =
      invocation.tree.language_version >= 200 &&
      !syntax::parse_build_options(test.options).has("-cl-uniform-work-group-size");
  for (size_t axis = 0; axis < geometry.dimensions; ++axis) {
    if (!may_be_uneven && geometry.global[axis] % geometry.local[axis] != 0) {
      throw InputError(fmt::format("the local size {} does not divide the global size {}",
                                   geometry.local[axis], geometry.global[axis]));
    }
  }
}

Invocation invocation_of(const syntax::Tree& tree, const KernelRun& test,
                         const Capabilities& device, const Limits& limits) {
  const syntax::DeclId kernel = choose_kernel(tree, test.kernel);
  std::vector<Launch> launches = {test.launch};
  if (test.launch.has_null_local()) {
    launches.clear();
    for (std::vector<size_t>& local : likely_local_sizes(tree, kernel, test.launch.global, device))
      launches.push_back({test.launch.global, std::move(local), test.launch.offset});
  }
  Invocation invocation{tree,
                        kernel,
                        match_arguments(tree, kernel, test),
                        geometry_of(launches.front()),
                        float_rules(device, test.options, tree.language_version),
                        limits};
  for (size_t i = 0; i < invocation.arguments.size(); ++i) {
    const syntax::DeclId parameter = tree[kernel].members[i];
    if (invocation.arguments[i] == nullptr) {
      throw InputError(fmt::format("the parameter {} has no argument", tree[parameter].name));
    }
    check_fit(tree, parameter, *invocation.arguments[i]);
  }
  check_group_size(invocation, test);
  // Groups that are chosen by number belong to the first size.
  for (size_t i = 1; i < launches.size() && limits.groups.empty(); ++i)
    invocation.other_local_sizes.push_back(geometry_of(launches[i]).local);
  return invocation;
}

bool same_answer(Judgement a, Judgement b) {
  for (Judgement* each : {&a, &b}) {
    if (each->printed) std::ranges::sort(*each->printed);
  }
  return a.problem == b.problem && a.expectations == b.expectations && a.printed == b.printed;
}

// C leaves open the order in which operands are evaluated. Where that may matter, the opposite
// order must give the same answer.
Judgement run_in_both_orders(Invocation invocation, int first_line, const Capabilities& device) {
  interpreter::CompileOptions options = {first_line, invocation.rules.mad_enable,
                                         invocation.limits.trace};
  options.arguments_share_memory = std::ranges::any_of(
      invocation.arguments, [](const Argument* each) { return each->placement.has_value(); });
  const interpreter::Bytecode bytecode = compile(invocation.tree, invocation.kernel, options);
  Judgement first = run_in_every_layout(bytecode, invocation, device);
  if (!bytecode.order_may_matter || first.verdict != Verdict::Defined) return first;
  options.right_to_left = true;
  if (first.sample) invocation.sampled_groups = first.sample->groups;
  Judgement second =
      run_in_every_layout(compile(invocation.tree, invocation.kernel, options), invocation, device);
  first.total_steps = second.total_steps += first.total_steps;
  if (second.verdict != Verdict::Defined) return second;
  if (same_answer(first, second)) return first;
  return overruled(
      std::move(first),
      {Problem::Unsequenced, "the output depends on the order in which operands are evaluated"});
}

Judgement judge_with(const syntax::Tree& tree, const KernelRun& test, const Capabilities& device,
                     const Limits& limits, const Guesses& unknowns) try {
  Invocation invocation = invocation_of(tree, test, device, limits);
  invocation.unknowns = unknowns;
  // One group, or one work-item, stands for all that an unknown launch may have.
  if (unknowns.local_size) invocation.geometry.local = {1, 1, 1};
  if (unknowns.launch()) {
    invocation.geometry.global = invocation.geometry.local;
    invocation.other_local_sizes.clear();
  }
  return run_in_both_orders(std::move(invocation), test.source_line, device);
} catch (const InputError& error) {
  return judgement_of({Problem::BadLaunch, error.what()});
} catch (const Fault& fault) {
  return judgement_of(flaw_of(fault, tree));
}

}  // namespace

Judgement judge(const syntax::Tree& tree, const KernelRun& test, const Capabilities& device,
                const Limits& limits) {
  return judge_with(tree, test, device, limits, {});
}

std::optional<Judgement> judge_whatever_is_guessed(const syntax::Tree& tree,
                                                   const Completion& completion,
                                                   const Capabilities& device) {
  const Judgement blind = judge_with(tree, completion.test, device,
                                     {.steps = kBlindSteps, .all_flaws = true}, completion.guesses);
  std::vector<Flaw> certain = blind.flaws;
  std::erase_if(certain, [&](const Flaw& flaw) {
    const bool is_guessed =
        flaw.overrun_argument && completion.guesses.argument(*flaw.overrun_argument);
    return verdict_of(flaw.problem) != Verdict::Undefined || is_guessed;
  });
  if (blind.verdict != Verdict::Undefined || certain.empty()) return std::nullopt;
  Judgement judgement = judgement_of(certain.front());
  judgement.flaws = std::move(certain);
  return judgement;
}

Judgement judge(syntax::Frontend& frontend, const KernelRun& test, const Capabilities& device,
                const Limits& limits) {
  if (!test.module.empty()) return judgement_of({Problem::Unsupported, "it does not read SPIR-V"});
  const syntax::Parsed parsed = frontend.parse(test.source, test.options, device);
  return parsed.tree ? judge(*parsed.tree, test, device, limits)
                     : judge_unparsed(parsed.error, test);
}

Judgement judge(syntax::Frontend& frontend, const Case& test, const Capabilities& device,
                const Limits& limits) {
  if (test.is_kernel()) return judge(frontend, test.run(), device, limits);
  const std::optional<api::Flaw> flaw = api::find_flaw(*test.host());
  if (!flaw) return {.verdict = Verdict::Defined};
  return judgement_of({Problem::BadLaunch, flaw->reason, flaw->line});
}

Judgement judge_unparsed(const syntax::ParseError& error, const KernelRun& test) {
  const Problem problem = error.failure == syntax::ParseFailure::Rejected ? Problem::DoesNotBuild
                                                                          : Problem::FrontendFailed;
  const int skipped = error.line != 0 && error.file.empty() ? test.source_line - 1 : 0;
  return judgement_of({problem, error.message, error.line + skipped, error.file});
}

}  // namespace clhunt::oracle
