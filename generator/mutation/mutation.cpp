#include "generator/mutation/mutation.hpp"

#include <fmt/core.h>

#include <memory>

#include "generator/mutation/needs.hpp"
#include "reducer/rewrites/rewriter.hpp"
#include "syntax/walk.hpp"
#include "testcase/input_error.hpp"
#include "testcase/is_one_of.hpp"
#include "testcase/options.hpp"

namespace clhunt::mutation {
namespace {

// A compiler's time grows with the source, so a mutant outgrows its parent only up to here.
constexpr size_t kUsualSourceBytes = 4 << 10;
constexpr size_t kMostSourceBytes = 64 << 10;
constexpr size_t kMostDataBytes = 1 << 20;
// About 20 ms of the oracle's, which every attempt may cost.
constexpr uint64_t kMostOracleSteps = 3'000'000;
constexpr int kAttemptsForAStep = 3;
// This share of the mutants may be ill defined. They are only compiled.
constexpr int kPercentReckless = 8;

Changed keep_the_meaning(const Site& site) {
  return reducer::mutate(site.frontend, site.host.test(), site.random.bits(), site.device);
}

struct Mutation {
  std::string_view name;
  int weight;
  Changed (*apply)(const Site&);
};

constexpr auto kMutations = std::to_array<Mutation>({
    {"graft", 22, graft},
    {"type", 7, change_type},
    {"width", 5, change_width},
    {"operator", 7, change_operator},
    {"literal", 4, change_literal},
    {"operand", 6, mix_in_operand},
    {"built-in", 6, call_builtin},
    {"conversion", 6, pass_through_type},
    {"lanes", 6, pass_through_lanes},
    {"loop", 9, wrap_in_loop},
    {"branch", 6, wrap_in_branch},
    {"barrier", 4, add_barrier},
    {"loop-shape", 7, reshape_loop},
    {"copy", 3, copy_statement},
    {"remove", 4, remove_statement},
    {"rewrite", 1, keep_the_meaning},
});

const Mutation& some_mutation(generator::Random& random) {
  std::array<int, kMutations.size()> weights{};
  std::ranges::transform(kMutations, weights.begin(), &Mutation::weight);
  return kMutations.at(random.weighted(weights));
}

void forget_results(KernelRun& run) {
  run.expectations.clear();
  run.printed.reset();
  run.got.clear();
  run.source_line = 1;
  for (Argument& argument : run.arguments) argument.read_only.reset();
}

// Null unless every compiler has to accept it.
std::unique_ptr<ParsedCase> parsed_if_portable(Frontend& frontend, KernelRun run,
                                               const Capabilities& device) {
  std::optional<Tree> tree = frontend.parse(run.source, run.options, device).tree;
  if (!tree || !tree->doubts.empty() || has_recursion(*tree)) return nullptr;
  forget_results(run);
  auto parsed = std::make_unique<ParsedCase>(std::move(run), std::move(*tree));
  return parsed->kernel() == DeclId::None ? nullptr : std::move(parsed);
}

oracle::Judgement judged(const ParsedCase& parsed, const Capabilities& device) {
  return oracle::judge(parsed.tree(), parsed.test(), device,
                       {.steps = kMostOracleSteps, .may_sample = false});
}

bool is_defined(const oracle::Judgement& judgement) {
  return judgement.verdict == oracle::Verdict::Defined;
}

std::string without_unused_code(const ParsedCase& parsed) {
  const Needs needs = needs_of(parsed, {parsed.test().kernel}, file_declarations(parsed));
  Edits edits;
  for (const Range item : reducer::top_level_items(parsed)) {
    if (std::ranges::count(needs.ranges, item) == 0) edits.push_back({item, ""});
  }
  return apply_edits(parsed.test().source, edits);
}

// People write it without `static`, and such a function may fail to link.
std::string without_inline(const ParsedCase& parsed) {
  Edits edits;
  for (const testcase::Token& token : parsed.tokens()) {
    if (is_one_of(token.text, {"inline", "__inline", "__inline__"}))
      edits.push_back({reducer::range_of(token), ""});
  }
  return apply_edits(parsed.test().source, edits);
}

Tree tree_of(Frontend& frontend, const KernelRun& run, const Capabilities& device) {
  Parsed parsed = frontend.parse(run.source, run.options, device);
  if (!parsed.tree) throw InputError("it does not build: " + parsed.error.message);
  return std::move(*parsed.tree);
}

std::string without_macros(std::string_view options) {
  std::string others;
  for (const testcase::Option& option : testcase::split_options(options)) {
    if (option.flag != "-D" && option.flag != "-U" && !option.flag.starts_with("-Werror"))
      testcase::append_option(others, option.written);
  }
  return others;
}

}  // namespace

std::optional<Mutant> mutate(Frontend& frontend, const KernelRun& parent, const KernelRun& donor,
                             const Capabilities& device, uint64_t seed) {
  std::unique_ptr<ParsedCase> host = parsed_if_portable(frontend, parent, device);
  const std::unique_ptr<ParsedCase> giver = parsed_if_portable(frontend, donor, device);
  if (!host || !giver) return std::nullopt;

  generator::Random random(seed);
  const size_t wanted = random.one_of<size_t>({1, 2, 3, 3, 4, 5, 6});
  const bool stays_defined = !random.chance(kPercentReckless) && is_defined(judged(*host, device));
  const size_t room = std::max(kUsualSourceBytes, parent.source.size() + parent.source.size() / 16);
  Mutant mutant;
  for (size_t left = kAttemptsForAStep * wanted; left > 0 && mutant.steps.size() < wanted; --left) {
    const Mutation& mutation = some_mutation(random);
    Changed changed = mutation.apply({*host, *giver, random, frontend, device});
    if (!changed || changed->source == host->test().source || changed->source.size() > room ||
        !has_little_data(*changed))
      continue;
    std::unique_ptr<ParsedCase> next = parsed_if_portable(frontend, std::move(*changed), device);
    if (!next) continue;
    if (stays_defined) {
      oracle::Judgement judgement = judged(*next, device);
      if (!is_defined(judgement)) continue;
      mutant.judgement = std::move(judgement);
    }
    host = std::move(next);
    mutant.steps.push_back(mutation.name);
  }
  if (mutant.steps.empty()) return std::nullopt;

  if (!stays_defined) mutant.judgement = judged(*host, device);
  mutant.tree = host->tree();
  mutant.run = host->test();
  mutant.run.requirements = oracle::requirements_of(mutant.tree, mutant.run);
  return mutant;
}

KernelRun as_parent(Frontend& frontend, KernelRun run, const Capabilities& device) {
  if (!run.module.empty()) throw InputError("it is a SPIR-V module");
  const Preprocessed plain = frontend.preprocess(run.source, run.options, device);
  if (!plain.text) throw InputError("it does not build: " + plain.error.message);
  run.source = *plain.text;
  run.options = without_macros(run.options);
  run.source = without_unused_code(ParsedCase(run, tree_of(frontend, run, device)));
  run.source = without_inline(ParsedCase(run, tree_of(frontend, run, device)));
  if (run.source.size() > kMostSourceBytes)
    throw InputError(fmt::format("its kernel has more than {} KiB", kMostSourceBytes >> 10));

  const std::unique_ptr<ParsedCase> parsed = parsed_if_portable(frontend, run, device);
  if (!parsed) {
    const Tree tree = tree_of(frontend, run, device);
    throw InputError("not every compiler has to accept it: " +
                     (tree.doubts.empty() ? "it is recursive, or lacks its kernel"
                                          : tree.doubts.front().message));
  }
  if (has_little_data(run) && judged(*parsed, device).problem != oracle::Problem::StepLimit)
    return parsed->test();
  run = oracle::infer_case(parsed->tree(),
                           {.source = run.source, .kernel = run.kernel, .options = run.options},
                           device)
            .test;
  if (!has_little_data(run)) throw InputError("no small launch was found for it");
  forget_results(run);
  return run;
}

bool has_little_data(const KernelRun& run) {
  size_t bytes = 0;
  for (const Argument& argument : run.arguments) {
    if (const Elements* data = elements_of(argument)) bytes += data->byte_size();
  }
  return bytes <= kMostDataBytes;
}

}  // namespace clhunt::mutation
