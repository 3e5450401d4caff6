#include <algorithm>

#include "oracle/inference/inference.hpp"
#include "oracle/oracle.hpp"
#include "oracle/parameters.hpp"

namespace clhunt::oracle {
namespace {

constexpr uint64_t kTrialSteps = 40'000'000;
constexpr size_t kLargestInferredBuffer = size_t{8} << 20;
// Where a run stops early, what the kernel touches is not known, and buffers get this much more.
constexpr size_t kBlindMargin = 64;
constexpr size_t kLargestBlindBuffer = size_t{1} << 20;

// piglit spells a local argument as a null buffer.
bool stands_for_local_memory(const syntax::Tree& tree, syntax::DeclId parameter,
                             const Argument& argument) {
  const syntax::Type& type = tree.type_of(parameter);
  const auto* buffer = std::get_if<BufferArg>(&argument.value);
  return buffer != nullptr && buffer->data.count == 0 && type.kind == syntax::TypeKind::Pointer &&
         tree[type.element].space == syntax::AddressSpace::Local;
}

// Gives the places of the pointer arguments that were made up, whose sizes are ours to choose.
std::vector<size_t> fill_arguments(const syntax::Tree& tree, syntax::DeclId kernel, Case& test) {
  const std::vector<const Argument*> given = match_arguments(tree, kernel, test);
  std::vector<Argument> arguments;
  std::vector<size_t> elastic;
  for (size_t i = 0; i < given.size(); ++i) {
    const syntax::DeclId parameter = tree[kernel].members[i];
    if (given[i] != nullptr && !stands_for_local_memory(tree, parameter, *given[i])) {
      check_fit(tree, parameter, *given[i]);
      arguments.push_back(*given[i]);
      continue;
    }
    arguments.push_back(inference::infer_argument(tree, kernel, i, test.launch));
    if (given[i] != nullptr) arguments.back().name = given[i]->name;
    if (tree.type_of(parameter).kind == syntax::TypeKind::Pointer) elastic.push_back(i);
  }
  test.arguments = std::move(arguments);
  return elastic;
}

// Runs the kernel, and enlarges whichever argument it overruns, until it overruns none.
void fit_buffers(const syntax::Tree& tree, syntax::DeclId kernel,
                 const std::vector<size_t>& elastic, const Capabilities& device, Case& test) {
  const auto enlarge = [&](size_t index, size_t bytes) {
    const syntax::Type& pointer = tree.type_of(tree[kernel].members[index]);
    inference::enlarge(test.arguments[index], bytes, tree[pointer.element].size);
  };
  Judgement trial;
  while (true) {
    trial = judge(tree, test, device, {.steps = kTrialSteps, .overlook_faults = true});
    if (!trial.shortfall || trial.shortfall->bytes_needed > kLargestInferredBuffer) break;
    const auto index = std::ranges::find_if(
        elastic, [&](size_t i) { return test.arguments[i].name == trial.shortfall->argument; });
    if (index == elastic.end()) break;
    enlarge(*index, trial.shortfall->bytes_needed);
  }
  if (trial.verdict == Verdict::Defined) return;
  for (const size_t index : elastic) {
    const syntax::Type& pointer = tree.type_of(tree[kernel].members[index]);
    if (tree[pointer.element].space != syntax::AddressSpace::Global) continue;
    const size_t bytes = memory_of(test.arguments[index])->byte_size();
    if (bytes < kLargestBlindBuffer) {
      enlarge(index, std::min(bytes * kBlindMargin, kLargestBlindBuffer));
    }
  }
}

Case with_launch(const syntax::Tree& tree, syntax::DeclId kernel, Case test, const Launch& launch,
                 const Capabilities& device) {
  test.launch = launch;
  const std::vector<size_t> elastic = fill_arguments(tree, kernel, test);
  if (!elastic.empty()) fit_buffers(tree, kernel, elastic, device, test);
  return test;
}

struct Attempt {
  Case test;
  Judgement judgement;
};

// A kernel that races only with its own twins was written for fewer work-items.
Attempt attempt_launch(const syntax::Tree& tree, syntax::DeclId kernel, const Case& given,
                       const Launch& launch, const Capabilities& device) {
  Attempt attempt = {with_launch(tree, kernel, given, launch, device)};
  attempt.judgement = judge(tree, attempt.test, device, {.steps = kTrialSteps, .trace = true});
  const Launch fewer = inference::without_twins(tree, kernel, given.launch, launch);
  if (attempt.judgement.problem != Problem::DataRace || fewer == launch) return attempt;
  return attempt_launch(tree, kernel, given, fewer, device);
}

bool runs_all_that_ran(const Judgement& later, const Judgement& earlier) {
  if (!earlier.trace) return true;
  return later.trace &&
         std::ranges::equal(later.trace->statement_runs, earlier.trace->statement_runs,
                            [](uint64_t now, uint64_t before) { return now != 0 || before == 0; });
}

// The first launch that works. One that merely steers round the likeliest launch's fault does not
// count, or a tile loop that never runs would hide its missing barrier.
Case first_that_works(const syntax::Tree& tree, syntax::DeclId kernel, const Case& given,
                      const std::vector<Launch>& launches, const Capabilities& device) {
  std::optional<Attempt> faulty;
  Case too_long;
  for (const Launch& launch : launches) {
    Attempt attempt = attempt_launch(tree, kernel, given, launch, device);
    const Judgement& judgement = attempt.judgement;
    if (judgement.problem == Problem::StepLimit || judgement.problem == Problem::MemoryLimit) {
      too_long = std::move(attempt.test);
    } else if (judgement.verdict == Verdict::Undefined) {
      if (!faulty) faulty = std::move(attempt);
    } else if (!faulty || runs_all_that_ran(judgement, faulty->judgement)) {
      return std::move(attempt.test);
    }
  }
  return faulty ? std::move(faulty->test) : too_long;
}

// Expected values, and buffers without a global size, were written for the usual launch.
bool assumes_usual_launch(const Case& test) {
  const auto has_memory = [](const Argument& argument) { return memory_of(argument) != nullptr; };
  return !test.expectations.empty() ||
         (test.launch.global.empty() && std::ranges::any_of(test.arguments, has_memory));
}

Case choose_launch(const syntax::Tree& tree, syntax::DeclId kernel, Case given,
                   const Capabilities& device) {
  const Launch usual = inference::infer_launch(tree, kernel, given.launch, device);
  const std::vector<Launch> launches =
      assumes_usual_launch(given) ? std::vector{usual}
                                  : inference::likely_launches(tree, kernel, given.launch, device);
  if (launches.size() == 1 &&
      inference::without_twins(tree, kernel, given.launch, usual) == usual) {
    return with_launch(tree, kernel, std::move(given), usual, device);
  }
  return first_that_works(tree, kernel, given, launches, device);
}

}  // namespace

Case complete_case(const syntax::Tree& tree, Case test, const Capabilities& device) {
  const syntax::DeclId kernel = choose_kernel(tree, test.kernel);
  test.kernel = tree[kernel].name;
  test = choose_launch(tree, kernel, std::move(test), device);
  if (test.requirements.empty()) test.requirements = requirements_of(tree, test);
  return test;
}

}  // namespace clhunt::oracle
