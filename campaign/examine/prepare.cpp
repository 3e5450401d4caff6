#include <fmt/core.h>

#include <algorithm>

#include "campaign/examine/examine.hpp"
#include "corpus/api/text.hpp"
#include "corpus/input_error.hpp"
#include "corpus/signature.hpp"

namespace clhunt::campaign {
namespace {

bool overlap(const Allowed& a, const Allowed& b, Scalar scalar) {
  const auto holds_an_end_of = [scalar](const Allowed& outer, const Allowed& inner) {
    if (inner.kind == Allowed::Kind::Anything) return true;
    if (inner.kind == Allowed::Kind::Nan) return outer.kind != Allowed::Kind::Range;
    return admits(outer, scalar, inner.low) || admits(outer, scalar, inner.high);
  };
  return holds_an_end_of(a, b) || holds_an_end_of(b, a);
}

bool contradicts(const oracle::Judgement& judgement, const Case& test) {
  return std::ranges::any_of(judgement.expectations, [&](const Expectation& derived) {
    const Expectation* stated = find_expectation(test, derived.name);
    if (stated == nullptr || stated->lanes.empty() || derived.lanes.empty()) return false;
    const Elements& layout = *memory_of(*find_argument(test, derived.name));
    for (size_t lane = 0; lane < layout.lane_count(); ++lane) {
      if (!overlap(stated->lane(lane), derived.lane(lane), layout.type.scalar)) return true;
    }
    return false;
  });
}

// Without a tree, the lexer can at least name a lone kernel.
Prepared prepare_unparsed(Case test, const oracle::ParseError& error) {
  Prepared prepared{.judgement = oracle::judge_unparsed(error, test)};
  const std::vector<corpus::KernelSignature> kernels = corpus::find_kernels(test.source);
  if (test.kernel.empty() && kernels.size() == 1) test.kernel = kernels.front().name;
  prepared.test = std::move(test);
  return prepared;
}

// An ill-defined one could damage the worker, and the driver would get the blame.
void prepare_earlier(oracle::Frontend& frontend, Case& test, const Capabilities& device) {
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

Prepared prepare(oracle::Frontend& frontend, Case test, const Capabilities& device) {
  prepare_earlier(frontend, test, device);
  if (api::is_api_case(test)) return {test, oracle::judge(frontend, test, device)};
  Capabilities assumed = device;
  oracle::Parsed parsed = frontend.parse(test.source, test.options, assumed);
  // A kernel that needs more than this device has is not wrong: its requirements will say so.
  const bool beyond_device = !parsed.tree &&
                             parsed.error.failure == oracle::ParseFailure::Rejected &&
                             device != generic_capabilities();
  if (beyond_device) {
    assumed = generic_capabilities();
    parsed = frontend.parse(test.source, test.options, assumed);
  }
  if (!parsed.tree) {
    const bool may_need_version = parsed.error.failure == oracle::ParseFailure::Rejected &&
                                  test.options.find("-cl-std=") == std::string::npos;
    if (may_need_version &&
        frontend.parse(test.source, test.options + " -cl-std=CL2.0", assumed).tree) {
      parsed.error.message += " (it builds with the option -cl-std=CL2.0)";
    }
    return prepare_unparsed(std::move(test), parsed.error);
  }

  Prepared prepared{.test = oracle::complete_case(*parsed.tree, test, assumed)};
  prepared.inferred = prepared.test.launch != test.launch ||
                      prepared.test.arguments.size() != test.arguments.size();
  prepared.portable =
      !beyond_device && std::ranges::none_of(parsed.tree->doubts, [](const auto& doubt) {
        return doubt.kind == oracle::syntax::DoubtKind::NotPortable;
      });
  prepared.judgement = oracle::judge(*parsed.tree, prepared.test, assumed);
  prepared.contradicted = contradicts(prepared.judgement, prepared.test);
  adopt_expectations(prepared.test, prepared.judgement);
  return prepared;
}

Prepared unjudged(Case test) {
  return prepare_unparsed(std::move(test), {.failure = oracle::ParseFailure::Unavailable});
}

void adopt_expectations(Case& test, const oracle::Judgement& judgement) {
  if (judgement.verdict != oracle::Verdict::Defined) return;
  for (const Expectation& expectation : judgement.expectations) {
    if (find_expectation(test, expectation.name) == nullptr)
      test.expectations.push_back(expectation);
  }
  if (!test.printed) test.printed = judgement.printed;
}

void require_float_rules(oracle::Frontend& frontend, Case& test, const Capabilities& device) {
  if (api::is_api_case(test)) return;
  const oracle::Parsed parsed = frontend.parse(test.source, test.options, device);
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

std::string describe(const oracle::Judgement& judgement) {
  std::string text = judgement.reason;
  if (judgement.line > 0)
    text = fmt::format("{}{}: {}", judgement.file.empty() ? "line " : judgement.file + ":",
                       judgement.line, text);
  if (const auto& item = judgement.work_item)
    text += fmt::format(" (work-item {},{},{})", (*item)[0], (*item)[1], (*item)[2]);
  return text;
}

}  // namespace clhunt::campaign
