#include <fmt/core.h>

#include <algorithm>

#include "diagnosis/device_limits.hpp"
#include "diagnosis/examine.hpp"
#include "diagnosis/macro_probe.hpp"
#include "oracle/parameters.hpp"
#include "runner/device_limits.hpp"
#include "syntax/walk.hpp"
#include "testcase/input_error.hpp"
#include "testcase/prototype.hpp"
#include "testcase/stated_lanes.hpp"

namespace clhunt::diagnosis {
namespace {

bool overlap(const Allowed& a, const Allowed& b, Scalar scalar) {
  const auto holds_an_end_of = [scalar](const Allowed& outer, const Allowed& inner) {
    if (inner.kind == Allowed::Kind::Anything) return true;
    if (inner.kind == Allowed::Kind::Nan) return outer.kind != Allowed::Kind::Range;
    return admits(outer, scalar, inner.low) || admits(outer, scalar, inner.high);
  };
  return holds_an_end_of(a, b) || holds_an_end_of(b, a);
}

bool contradicts(const oracle::Judgement& judgement, const KernelRun& test) {
  if (judgement.verdict != oracle::Verdict::Defined) return false;
  if (test.printed && judgement.printed &&
      !std::ranges::is_permutation(*test.printed, *judgement.printed))
    return true;
  return std::ranges::any_of(judgement.expectations, [&](const Expectation& derived) {
    const Expectation* stated = find_expectation(test, derived.name);
    if (stated == nullptr || stated->lanes.empty() || derived.lanes.empty()) return false;
    const Elements& layout = *memory_of(*find_argument(test, derived.name));
    bool is_ruled_out = false;
    for_each_stated_lane(derived, layout.lane_count(), [&](size_t lane, const Allowed& allowed) {
      is_ruled_out = is_ruled_out || !overlap(stated->lane(lane), allowed, layout.type.scalar);
    });
    return is_ruled_out;
  });
}

// Of a case that the oracle cannot follow, only what its header states is known to be written.
oracle::ValueCounts stated_counts(const KernelRun& test) {
  oracle::ValueCounts counts;
  counts.written = counts.compared = test.printed ? test.printed->size() : 0;
  for (const Expectation& expectation : test.expectations) {
    const Argument* argument = find_argument(test, expectation.name);
    const Elements* memory = argument != nullptr ? memory_of(*argument) : nullptr;
    const size_t lanes = memory == nullptr || expectation.lanes.empty() ? 0 : memory->lane_count();
    counts.written += lanes;
    for_each_stated_lane(expectation, lanes, [&](size_t, const Allowed&) { ++counts.compared; });
  }
  return counts;
}

// What each call of a host-API program returns is checked.
oracle::ValueCounts call_counts(const api::HostProgram& program) {
  size_t calls = 0;
  for (const api::Thread& thread : program.threads) calls += thread.calls.size();
  return {calls, calls};
}

// A kernel that must write nothing is checked by the values that its header says must stay.
oracle::ValueCounts counts_for(const Prepared& prepared, const oracle::ValueCounts& stated) {
  if (!prepared.judgement.has_output) return stated;
  const KernelRun& test = prepared.test.run();
  const oracle::ValueCounts counts =
      count_values(prepared.judgement, test.expectations, test.printed.has_value());
  return counts.written == 0 ? oracle::ValueCounts{0, stated.compared} : counts;
}

std::optional<std::string> exceeded_limit(const syntax::Tree& tree, const Prepared& prepared,
                                          const Capabilities& device) {
  if (device.opencl_version == 0) return std::nullopt;
  const auto size = oracle::required_sub_group_size(
      tree, oracle::choose_kernel(tree, prepared.test.run().kernel));
  if (size && !device.sub_group_sizes.empty() &&
      std::ranges::count(device.sub_group_sizes, *size) == 0) {
    return fmt::format("the device has no sub-groups of {} work-items", *size);
  }
  if (auto limit = limit_exceeded_by_source(tree, prepared.test.run(), device)) return limit;
  return runner::first_excess({{"bytes of printf output", prepared.judgement.printf_bytes,
                                "CL_DEVICE_PRINTF_BUFFER_SIZE", device.printf_buffer_bytes}});
}

// Without a tree, the lexer can at least name a lone kernel.
Prepared prepare_unparsed(Case whole, const syntax::ParseError& error) {
  KernelRun& test = whole.run();
  Prepared prepared{.judgement = oracle::judge_unparsed(error, test),
                    .counts = stated_counts(test)};
  const std::vector<testcase::KernelPrototype> kernels = testcase::find_kernels(test.source);
  if (test.kernel.empty() && kernels.size() == 1) test.kernel = kernels.front().name;
  prepared.test = std::move(whole);
  return prepared;
}

// An ill-defined one could damage the worker, and the driver would get the blame.
void prepare_earlier(syntax::Frontend& frontend, Case& test, const Capabilities& device) {
  for (size_t index = 0; index < test.earlier.size(); ++index) {
    Prepared earlier = prepare(frontend, test.earlier[index], device);
    if (earlier.judgement.verdict != oracle::Verdict::Defined &&
        earlier.judgement.problem != oracle::Problem::FrontendFailed) {
      throw InputError(fmt::format("earlier case {} is not known to be well defined: {}", index + 1,
                                   describe(earlier.judgement)));
    }
    test.earlier[index] = std::move(earlier.test);
  }
}

}  // namespace

ParsedSource parse_source(syntax::Frontend& frontend, const Case& whole,
                          const Capabilities& device) {
  if (!whole.is_kernel() || !whole.run().module.empty()) return {};
  const KernelRun& test = whole.run();
  ParsedSource source = {frontend.parse(test.source, test.options, device), device};
  const auto is_rejected = [&source] {
    return !source.parsed.tree && source.parsed.error.failure == syntax::ParseFailure::Rejected;
  };
  // A kernel that needs more than this device has is not wrong: its requirements will say so.
  if (is_rejected() && device != generic_capabilities()) {
    syntax::Parsed with_more = frontend.parse(test.source, test.options, generic_capabilities());
    if (with_more.tree) source = {std::move(with_more), generic_capabilities()};
  }
  if (is_rejected() && test.options.find("-cl-std=") == std::string::npos &&
      frontend.parse(test.source, test.options + " -cl-std=CL2.0", generic_capabilities()).tree) {
    source.parsed.error.message += " (it builds with the option -cl-std=CL2.0)";
  }
  return source;
}

Prepared prepare(syntax::Frontend& frontend, Case test, const Capabilities& device) {
  const ParsedSource source = parse_source(frontend, test, device);
  return prepare(frontend, std::move(test), device, source);
}

Prepared prepare(syntax::Frontend& frontend, Case test, const Capabilities& device,
                 const ParsedSource& source) {
  prepare_earlier(frontend, test, device);
  if (const api::HostProgram* program = test.host())
    return {test, oracle::judge(frontend, test, device), call_counts(*program)};
  if (!test.run().module.empty()) {
    Prepared prepared = unjudged(std::move(test));
    prepared.judgement = oracle::judge(frontend, prepared.test, device);
    return prepared;
  }
  if (!source.parsed.tree) return prepare_unparsed(std::move(test), source.parsed.error);

  const syntax::Tree& tree = *source.parsed.tree;
  const KernelRun given = std::move(test.run());
  oracle::Completion completion = oracle::infer_case(tree, given, source.assumed);
  Prepared prepared{.test = std::move(test),
                    .judgement = oracle::judge(tree, completion, source.assumed),
                    .inferred = completion.guesses.any() || completion.test.launch != given.launch,
                    .is_guess = completion.guesses.any(),
                    .states_output = !given.expectations.empty() || given.printed,
                    .is_recursive = has_recursion(tree)};
  const KernelRun& run = prepared.test.run() = std::move(completion.test);
  prepared.portable = source.assumed == device && count_unportable(tree) == 0;
  prepared.contradicted = contradicts(prepared.judgement, run);
  prepared.exceeded_limit = exceeded_limit(tree, prepared, device);
  if (device.opencl_version != 0)
    prepared.macro_probe = macro_probe_for(frontend, given, source.assumed);
  const oracle::ValueCounts stated = stated_counts(run);
  adopt_expectations(prepared.test, prepared.judgement);
  prepared.counts = counts_for(prepared, stated);
  return prepared;
}

Prepared unjudged(Case test) {
  const syntax::ParseError unasked{.failure = syntax::ParseFailure::Unavailable};
  if (test.is_kernel()) return prepare_unparsed(std::move(test), unasked);
  return {std::move(test), oracle::judge_unparsed(unasked, {})};
}

void adopt_expectations(Case& whole, const oracle::Judgement& judgement) {
  if (!whole.is_kernel()) return;
  KernelRun& test = whole.run();
  for (const Expectation& expectation : judgement.expectations) {
    if (find_expectation(test, expectation.name) == nullptr)
      test.expectations.push_back(expectation);
  }
  if (!test.printed) test.printed = judgement.printed;
}

void require_float_rules(syntax::Frontend& frontend, Case& whole, const Capabilities& device) {
  if (!whole.is_kernel()) return;
  KernelRun& test = whole.run();
  const syntax::Parsed parsed = frontend.parse(test.source, test.options, device);
  if (!parsed.tree) return;
  const std::vector<Expectation> strict = oracle::judge(*parsed.tree, test, device).expectations;
  for (const std::string_view rule :
       {feature::kFloatDenormals, feature::kHalfDenormals, feature::kHalfRoundsToNearest}) {
    Capabilities looser = device;
    if (std::erase(looser.features, rule) == 0 || std::ranges::count(test.requirements, rule) != 0)
      continue;
    if (oracle::judge(*parsed.tree, test, looser).expectations != strict)
      test.requirements.emplace_back(rule);
  }
}

std::string describe(const oracle::Flaw& flaw) {
  std::string text = flaw.reason;
  if (flaw.line > 0)
    text = fmt::format("{}{}: {}", flaw.file.empty() ? "line " : flaw.file + ":", flaw.line, text);
  if (const auto& item = flaw.work_item)
    text += fmt::format(" (work-item {},{},{})", (*item)[0], (*item)[1], (*item)[2]);
  return text;
}

std::string describe(const oracle::Judgement& judgement) {
  const std::string text =
      judgement.flaws.empty() ? judgement.reason : describe(judgement.flaws.front());
  return judgement.advice.empty() ? text : text + "; " + judgement.advice;
}

}  // namespace clhunt::diagnosis
