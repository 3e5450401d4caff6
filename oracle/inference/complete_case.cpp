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

}  // namespace

Case complete_case(const syntax::Tree& tree, Case test, const Capabilities& device) {
  const syntax::DeclId kernel = choose_kernel(tree, test.kernel);
  test.kernel = tree[kernel].name;
  test.launch = inference::infer_launch(tree, kernel, std::move(test.launch), device);
  const std::vector<size_t> elastic = fill_arguments(tree, kernel, test);
  if (!elastic.empty()) fit_buffers(tree, kernel, elastic, device, test);
  if (test.requirements.empty()) test.requirements = requirements_of(tree, test);
  return test;
}

}  // namespace clhunt::oracle
