#include "diagnosis/second_opinion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "diagnosis/tuning.hpp"
#include "oracle/group_search.hpp"
#include "runner/classify.hpp"
#include "testcase/input_error.hpp"
#include "testcase/options.hpp"

namespace clhunt::diagnosis {
namespace {

runner::Limits keeping_outputs(runner::Limits limits) {
  limits.keeps_outputs = true;
  return limits;
}

// Each side may fuse a product with a sum or not, and a branch or a long loop magnifies that.
Case without_contraction(Case test) {
  KernelRun& run = test.run();
  run.source.insert(0,
                    "#pragma OPENCL FP_CONTRACT OFF\n#undef mad\n"
                    "#define mad(a, b, c) ((a) * (b) + (c))\n");
  for (const testcase::Option& option : testcase::split_options(std::exchange(run.options, {}))) {
    if (option.flag != "-cl-mad-enable") testcase::append_option(run.options, option.written);
  }
  run.expectations.clear();
  return test;
}

Opinion with_remark(runner::Result ours, std::string remark, size_t compared = 0) {
  ours.outputs.clear();
  return {std::move(ours), compared, std::move(remark)};
}

Opinion not_counted(runner::Result ours, const std::string& side, const std::string& why) {
  Opinion opinion =
      with_remark(std::move(ours), fmt::format("{} gives other values, but {}", side, why));
  opinion.has_other_values = true;
  return opinion;
}

std::string name_beside(const runner::Target& one, const runner::Target& other) {
  if (one.label() != other.label()) return one.label();
  if (one.device.name != other.device.name) return one.label() + " on " + one.device.name;
  std::string name = one.label();
  const auto* own = std::get_if<runner::DriverDevice>(&one.backend);
  const auto* others = std::get_if<runner::DriverDevice>(&other.backend);
  if (own != nullptr && others != nullptr && own->library != others->library)
    name += " from " + own->library;
  for (const std::string& setting : one.environment) {
    if (std::ranges::count(other.environment, setting) == 0) name += " with " + setting;
  }
  return name;
}

}  // namespace

Case Sides::for_other(Case test) const {
  if (!against) testcase::append_option(test.run().options, testcase::kOptimiserOff);
  return test;
}

std::string Sides::our_name() const { return name_beside(target, other()); }

std::string Sides::other_name() const {
  return against ? name_beside(*against, target)
                 : fmt::format("{} with {}", target.label(), testcase::kOptimiserOff);
}

SecondOpinion::SecondOpinion(const Sides& sides, runner::Limits limits)
    : sides_(sides), ours_(sides.target, keeping_outputs(limits)) {
  if (sides.against && (!sides.target.runs_kernels() || !sides.against->runs_kernels()))
    throw InputError("--against compares what kernels write, so both targets must launch them");
  if (sides.against) other_.emplace(*sides.against, keeping_outputs(limits));
}

bool SecondOpinion::may_add_to(const Prepared& prepared) const {
  const oracle::Judgement& judgement = prepared.judgement;
  // What the oracle has run to the end and left open is open.
  if (!prepared.test.is_kernel() || !sides_.target.runs_kernels() ||
      !prepared.test.run().module.empty() || (judgement.has_output && !judgement.sample) ||
      judgement.problem == oracle::Problem::Imprecise || has_undefined_flaw(judgement))
    return false;
  if (sides_.against) return true;
  return prepared.counts.compared == 0 && !is_risky(prepared) &&
         judgement.problem != oracle::Problem::FrontendFailed &&
         prepared.test.run().options.find(testcase::kOptimiserOff) == std::string::npos;
}

// The oracle's verdict may turn on the device.
bool SecondOpinion::is_safe_on_other_side(const Prepared& prepared) {
  const runner::Target& other = sides_.other();
  if (is_safe_for_undefined_kernels(other)) return true;
  return !is_risky(prepared) && !(sides_.against && is_risky(prepare(frontend_, prepared.test,
                                                                     other.device.capabilities)));
}

std::optional<std::string> SecondOpinion::macro_set_otherwise(Case probe) {
  probe.run().expectations.clear();
  const auto [ours, other] = run_both(probe);
  if (ours.outputs.empty() || other.outputs.empty()) return std::nullopt;
  for (size_t index = 0; index < probe.notes.size(); ++index) {
    if (ours.outputs.front().data.lane(index) != other.outputs.front().data.lane(index))
      return probe.notes[index].text;
  }
  return std::nullopt;
}

Opinion SecondOpinion::add_to(const Prepared& prepared, runner::Result ours) {
  const bool was_launched = ran_to_end(ours.outcome) && ours.phase == Phase::Release;
  if (!was_launched || !may_add_to(prepared)) {
    const bool was_wanted = sides_.against && ours.outcome == Outcome::Unchecked;
    return with_remark(std::move(ours),
                       was_wanted ? "no second opinion: other values would show no fault" : "");
  }
  if (!is_safe_on_other_side(prepared)) {
    return with_remark(
        std::move(ours),
        "no second opinion: the launch is not known to be safe on " + sides_.other().device.name);
  }
  const runner::Result other = run_other(prepared.test, Worker::Confirmed);
  Opinion opinion = compare(prepared.test, precedents_of(prepared), ours, other, Worker::Fresh);
  if (opinion.result.outcome != Outcome::Differs) return opinion;
  if (const auto macro =
          prepared.macro_probe ? macro_set_otherwise(*prepared.macro_probe) : std::nullopt) {
    return with_remark(std::move(ours),
                       fmt::format("{} gives other values, but it also sets {} otherwise",
                                   sides_.other_name(), *macro));
  }
  opinion.remark = fmt::format("either side may be wrong, or {}; `clhunt reduce` may tell which",
                               is_risky(prepared) ? "the guessed launch" : "the kernel");
  if (!prepared.judgement.sample) return opinion;
  return ask_oracle_again(prepared, std::move(opinion), std::move(ours));
}

// The oracle has not run the groups that wrote the differing values, but it can.
Opinion SecondOpinion::ask_oracle_again(const Prepared& prepared, Opinion differs,
                                        runner::Result ours) {
  const KernelRun& test = prepared.test.run();
  const Capabilities& device = sides_.target.device.capabilities;
  const syntax::Parsed parsed = frontend_.parse(test.source, test.options, device);
  if (!parsed.tree) return differs;
  for (const runner::Mismatch& value : differs.result.mismatches) {
    const std::optional<size_t> group =
        oracle::find_writing_group(*parsed.tree, test, device, value.argument, value.lane,
                                   [&] { return ours_.limits().should_stop(); });
    if (!group) return differs;
    const oracle::Judgement judgement =
        oracle::judge(*parsed.tree, test, device, {.groups = std::span(&*group, 1)});
    if (judgement.verdict == oracle::Verdict::Undefined && !prepared.is_guess)
      return with_remark(excused(std::move(ours), Outcome::Invalid, describe(judgement)), "");
    if (judgement.verdict != oracle::Verdict::Defined) continue;
    const auto expected =
        std::ranges::find(judgement.expectations, value.argument, &Expectation::name);
    const Allowed allowed =
        expected != judgement.expectations.end() ? expected->lane(value.lane) : Allowed();
    if (admits(allowed, value.scalar, value.actual_bits) &&
        admits(allowed, value.scalar, value.allowed.low))
      continue;
    differs.remark = "`clhunt reduce` can tell which side is wrong";
    return differs;
  }
  return not_counted(std::move(ours), sides_.other_name(),
                     "the oracle rules out neither of the first that differ");
}

runner::Result SecondOpinion::run_ours(const Case& test, Worker worker) {
  return reproduce(ours_, test, {.worker = worker}).result;
}

runner::Result SecondOpinion::run_other(const Case& test, Worker worker) {
  return reproduce(other_runner(), sides_.for_other(test), {.worker = worker}).result;
}

std::pair<runner::Result, runner::Result> SecondOpinion::run_both(const Case& test) {
  return {run_ours(test, Worker::Same), run_other(test, Worker::Same)};
}

Opinion SecondOpinion::compare(const Case& test, const Precedents& precedents, runner::Result ours,
                               const runner::Result& other, Worker repeats_in) {
  const std::string name = sides_.other_name();
  if (other.outcome != Outcome::Pass) {
    return with_remark(std::move(ours), fmt::format("no second opinion: {} ends in {}: {}", name,
                                                    name_of(other.outcome), other.title));
  }
  const syntax::Parsed parsed =
      parse_source(frontend_, test, sides_.target.device.capabilities).parsed;
  if (!parsed.tree) {
    return with_remark(std::move(ours),
                       "no second opinion: only Clang can tell what the kernel leaves open: " +
                           parsed.error.message);
  }
  const Leeway leeway = leeway_of(*parsed.tree, test.run());
  const auto between = [&](const runner::Result& a, const runner::Result& b) {
    return difference_between(a, b, test.run(), leeway, precedents);
  };
  Difference difference = between(ours, other);
  if (difference.count == 0) {
    if (!difference.excuse.empty())
      return not_counted(std::move(ours), name, "OpenCL leaves open " + difference.excuse);
    const std::string remark =
        difference.compared == 0
            ? fmt::format("there is no further value to compare with {}", name)
            : fmt::format("{} unjudged values agree with {}", difference.compared, name);
    return with_remark(std::move(ours), remark, difference.compared);
  }

  const auto is_like = [&](const runner::Result& again, const runner::Result& first) {
    return again.outcome == Outcome::Pass && between(again, first).count == 0;
  };
  const int repeats = repeats_in == Worker::Same ? 1 : kRepeatsOfADifference;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const Worker worker = repeat == 0 ? repeats_in : Worker::Same;
    if (!is_like(run_ours(test, worker), ours) || !is_like(run_other(test, worker), other))
      return not_counted(std::move(ours), name,
                         "one side's output changes from run to run; `clhunt reduce` may tell a "
                         "race from a miscompile");
  }
  if (difference.comes_from_floats) {
    const auto [our_unfused, other_unfused] = run_both(without_contraction(test));
    if (other_unfused.outcome == Outcome::Pass && is_like(our_unfused, other_unfused))
      return not_counted(std::move(ours), name,
                         "the two agree once products may not be fused with sums");
  }

  const runner::Mismatch& first = difference.first.front();
  runner::blame_driver(
      ours, Outcome::Differs,
      fmt::format("{} is {}, but {} on {}", first.place, first.actual, first.expected, name), "");
  ours.phase = Phase::Read;
  ours.mismatches = std::move(difference.first);
  ours.mismatch_count = difference.count;
  return with_remark(std::move(ours), "", difference.compared);
}

}  // namespace clhunt::diagnosis
