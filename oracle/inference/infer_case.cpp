#include <fmt/format.h>

#include <algorithm>

#include "oracle/inference/inference.hpp"
#include "oracle/local_sizes.hpp"
#include "oracle/oracle.hpp"
#include "oracle/parameters.hpp"

namespace clhunt::oracle {
namespace inference {
namespace {

// Memory is only shadowed where it is touched, so a trial can afford this much.
constexpr size_t kSpareGlobalBytes = size_t{512} << 20;
constexpr size_t kSpareLocalBytes = size_t{32} << 10;
// Where a run does not show all that the kernel touches, buffers get this much more.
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

std::vector<const Argument*> given_arguments(const syntax::Tree& tree, syntax::DeclId kernel,
                                             const KernelRun& test) {
  std::vector<const Argument*> given = match_arguments(tree, kernel, test);
  for (size_t i = 0; i < given.size(); ++i) {
    const syntax::DeclId parameter = tree[kernel].members[i];
    if (given[i] != nullptr && stands_for_local_memory(tree, parameter, *given[i]))
      given[i] = nullptr;
    if (given[i] != nullptr) check_fit(tree, parameter, *given[i]);
  }
  return given;
}

syntax::AddressSpace space_at(const Subject& subject, size_t position) {
  const syntax::Type& type = subject.type_at(position);
  return type.kind == syntax::TypeKind::Pointer ? subject.tree[type.element].space
                                                : syntax::AddressSpace::Private;
}

size_t spare_bytes(const Subject& subject, size_t position) {
  switch (space_at(subject, position)) {
    case syntax::AddressSpace::Local: return kSpareLocalBytes;
    case syntax::AddressSpace::Constant: return subject.device.max_constant_bytes;
    default: return kSpareGlobalBytes;
  }
}

std::vector<size_t> bytes_needed(const Subject& subject, const Trial& trial) {
  Judgement run = trial.judgement;
  if (run.sample)
    run = judge(subject.tree, case_for(subject, trial.guess, {}), subject.device,
                {.all_flaws = true});
  std::vector<size_t> bytes = run.bytes_reached;
  bytes.resize(subject.arguments.size());
  for (size_t position = 0; position < bytes.size(); ++position) {
    const syntax::AddressSpace space = space_at(subject, position);
    if (space == syntax::AddressSpace::Private) continue;
    const bool is_local = space == syntax::AddressSpace::Local;
    const size_t element = subject.tree[subject.type_at(position).element].size;
    const size_t usual = element * volume_of(is_local ? trial.guess.local : trial.guess.global);
    size_t& size = bytes[position];
    size =
        std::max({size, std::min(usual, is_local ? size_t{1024} : kLargestBlindBuffer), size_t{1}});
    if (run.sample && !is_local) size += size / 8;
    if (run.verdict != Verdict::Defined && !is_local)
      size = std::max(size, std::min(size * kBlindMargin, kLargestBlindBuffer));
    size = std::min(size, spare_bytes(subject, position));
  }
  return bytes;
}

Guesses guesses_in(const Subject& subject) {
  Guesses guesses = {subject.given.launch.global.empty(), subject.local_is_free()};
  if (!guesses.global_size && guesses.local_size)
    guesses.local_size = sees_its_group(subject.tree, subject.kernel);
  for (const Argument* argument : subject.arguments)
    guesses.arguments.push_back(argument == nullptr);
  return guesses;
}

// Those that flow into the line or decide whether it runs, or else all that were guessed.
std::string options_to_set(const syntax::Tree& tree, const Completion& completion,
                           const Judgement& judgement) {
  const syntax::DeclId kernel = choose_kernel(tree, completion.test.kernel);
  const Dataflow flow(tree, kernel);
  const int line = judgement.line - (judgement.file.empty() ? completion.test.source_line - 1 : 0);
  Sources sources = flow.sources_on(line);
  for (const syntax::StmtId id : flow.statements_on(line)) sources.add(flow.guards_of(id, false));
  const Guesses& guesses = completion.guesses;
  std::vector<std::string> options;
  if (guesses.global_size) options.emplace_back("--global");
  if (guesses.local_size) options.emplace_back("--local");
  for (size_t position = 0; position < guesses.arguments.size(); ++position) {
    if (guesses.argument(position) &&
        (sources.parameters.empty() || sources.parameters.contains(position))) {
      options.push_back("--arg " + completion.test.arguments[position].name);
    }
  }
  return fmt::format("{}", fmt::join(options, ", "));
}

}  // namespace

bool Subject::guesses_integer(size_t position) const {
  const syntax::Type& type = type_at(position);
  return arguments[position] == nullptr && type.kind == syntax::TypeKind::Numeric &&
         is_integer(type.numeric.scalar);
}

bool Subject::local_is_free() const {
  return given.launch.local.empty() && !given.launch.has_null_local() &&
         !required_group_size(tree, kernel);
}

KernelRun case_for(const Subject& subject, const Guess& guess, const std::vector<size_t>& bytes) {
  KernelRun test = {.kernel = subject.tree[subject.kernel].name,
                    .options = subject.given.options,
                    .launch = {guess.global, guess.local, subject.given.launch.offset}};
  if (!test.launch.offset.empty()) test.launch.offset.resize(guess.global.size());
  for (size_t i = 0; i < subject.arguments.size(); ++i) {
    test.arguments.push_back(
        subject.arguments[i] != nullptr
            ? *subject.arguments[i]
            : infer_argument(subject, guess, i,
                             bytes.empty() ? spare_bytes(subject, i) : bytes[i]));
  }
  return test;
}

}  // namespace inference

Completion infer_case(const syntax::Tree& tree, const KernelRun& given,
                      const Capabilities& device) {
  using namespace inference;
  const syntax::DeclId kernel = choose_kernel(tree, given.kernel);
  const Subject subject = {tree, kernel, given, given_arguments(tree, kernel, given), device};
  Completion completion = {given, guesses_in(subject)};
  KernelRun found;
  if (completion.guesses.any()) {
    const Trial trial = search_launch(subject);
    found = case_for(subject, trial.guess, bytes_needed(subject, trial));
    completion.is_idle = trial.judgement.has_output && is_idle(subject.flow(), trial.judgement) &&
                         given.expectations.empty();
  } else {
    const Launch launch = infer_launch(tree, kernel, given.launch, device);
    found = case_for(subject, {launch.global, launch.local}, {});
  }
  KernelRun& test = completion.test;
  test.kernel = found.kernel;
  test.launch = found.launch;
  if (given.launch.has_null_local())
    test.launch = {found.launch.global, {}, found.launch.offset, true};
  test.arguments = std::move(found.arguments);
  bind_to_tree(tree, kernel, test);
  if (test.requirements.empty()) test.requirements = requirements_of(tree, test);
  return completion;
}

Judgement judge(const syntax::Tree& tree, const Completion& completion,
                const Capabilities& device) {
  Judgement judgement = judge(tree, completion.test, device, {.all_flaws = true});
  if (completion.is_idle && judgement.has_output) {
    judgement =
        judgement_of({Problem::NoLaunch, "the kernel writes nothing, and some of it does not run"});
  } else if (judgement.verdict != Verdict::Undefined || !completion.guesses.any()) {
    return judgement;
  } else if (std::optional<Judgement> certain =
                 judge_whatever_is_guessed(tree, completion, device)) {
    return *certain;
  }
  judgement.verdict = Verdict::Unknown;
  judgement.advice = fmt::format("the launch is a guess, and no better one was found; set {}",
                                 inference::options_to_set(tree, completion, judgement));
  return judgement;
}

}  // namespace clhunt::oracle
