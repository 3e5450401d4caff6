#include "campaign/fuzz/test_choice.hpp"

#include <fmt/format.h>

#include "campaign/fuzz/detours.hpp"
#include "campaign/store/damage.hpp"
#include "diagnosis/device_limits.hpp"
#include "diagnosis/inputs.hpp"
#include "generator/mutation/mutation.hpp"
#include "generator/random.hpp"
#include "testcase/case_text.hpp"
#include "testcase/input_error.hpp"
#include "testcase/stable_hash.hpp"

namespace clhunt::campaign {
namespace {

// In [0, 1).
double lot_from(uint64_t bits) { return static_cast<double>(bits >> 11) * 0x1p-53; }

// The same each time that the seed comes up.
double lot_of(uint64_t seed) {
  return lot_from(testcase::stable_hash(std::to_string(seed * 0x9e3779b97f4a7c15)));
}

double share_of_mutants(const Plan& plan, const Locked& shared, size_t target) {
  if (!plan.mutates || shared->pools[target].size() == 0) return 0;
  if (plan.mutate) return tuning::kShareOfMutantsOfGivenKernels;
  if (shared->pools[target].size() < tuning::kSmallestPool) return 0;
  return shared->statistics[target].feedback.share_of_mutants();
}

}  // namespace

std::vector<ChosenTest> TestChooser::choose(size_t count) {
  std::vector<StoredTest> given;
  {
    const Locked shared = job_.shared();
    std::deque<StoredTest>& waiting = shared->given_to_run[target_];
    for (; !waiting.empty() && given.size() < std::min(count, tuning::kSmallestUnit);
         waiting.pop_front())
      given.push_back(waiting.front());
  }
  if (!given.empty()) return read(given);

  // One switch for all that get one, since each needs a worker of its own.
  const std::vector<std::string>& paths = job_.lab(target_).switches().paths;
  const auto switched =
      static_cast<size_t>(static_cast<double>(count) * tuning::kShareOnOtherPaths);
  std::optional<std::string> path;
  for (uint64_t refusals = 0; chosen_.size() < count;) {
    if (job_.limits.should_stop()) throw runner::Interrupted();
    std::optional<Candidate> candidate = next_candidate();
    if (!candidate) continue;
    StoredTest& stored = candidate->chosen.stored;
    if (!paths.empty() && chosen_.size() + switched >= count &&
        candidate->chosen.test.is_kernel()) {
      if (!path || refusals % tuning::kSmallestUnit == tuning::kSmallestUnit - 1)
        path = generator::Random(stored.seed).pick(paths);
      stored.switches = {*path};
      stored.traits.insert("switch:" + *path);
    }
    if (++refusals < tuning::kMostRefusalsInARow && is_steered_away(*candidate)) continue;
    refusals = 0;
    admit(std::move(*candidate));
  }
  return take_sorted();
}

std::vector<ChosenTest> TestChooser::read(const std::vector<StoredTest>& tests) {
  for (const StoredTest& stored : tests) {
    if (stored.origin == Origin::Given) {
      admit_given(stored);
    } else if (stored.text.empty()) {
      admit(generated(stored.seed));
    } else {
      Candidate candidate{{stored, testcase::parse_case(stored.text)}};
      parse(candidate);
      admit(std::move(candidate));
    }
  }
  return take_sorted();
}

std::vector<ChosenTest> TestChooser::take_sorted() {
  std::ranges::stable_sort(chosen_, {}, [](const ChosenTest& it) { return it.stored.switches; });
  return std::move(chosen_);
}

std::optional<TestChooser::Candidate> TestChooser::next_candidate() {
  uint64_t seed = 0;
  bool is_mutant = false;
  {
    const Locked shared = job_.shared();
    const TargetRecord& record = shared->recorder.record_of(target_);
    is_mutant = lot_of(record.seeds_used + record.mutant_seeds_used) <
                share_of_mutants(job_.plan, shared, target_);
    seed = shared->recorder.next_seed(target_, is_mutant ? Origin::Mutant : Origin::Generated);
  }
  return is_mutant ? mutant(seed) : generated(seed);
}

TestChooser::Candidate TestChooser::generated(uint64_t seed) {
  const Plan& plan = job_.plan;
  const runner::Target& target = plan.targets[target_];
  const bool is_api_turn = plan.some_api && target.runs_kernels() && target.producer.empty() &&
                           seed / plan.shard.count % tuning::kSeedsInACycle >=
                               tuning::kSeedsInACycle - tuning::kApiSeedsInACycle;
  Candidate candidate{{{.seed = seed}}};
  ChosenTest& chosen = candidate.chosen;
  if (plan.api || is_api_turn) {
    chosen.stored.profile = "host-api";
    chosen.test = generator::generate_api_case(
        seed, plan.api.value_or(generator::ApiProfile::General), job_.device(target_));
  } else {
    generator::Request request = plan.kernels;
    request.seed = seed;
    request.device = job_.device(target_);
    generator::Generated made = generator::generate_kernel(request);
    for (const generator::Feature feature : made.features)
      chosen.stored.traits.insert("feature:" + std::string(name_of(feature)));
    chosen.stored.profile = name_of(made.profile);
    chosen.may_be_pooled = !made.is_sweep;
    chosen.test = std::move(made.test);
  }
  parse(candidate);
  return candidate;
}

std::optional<TestChooser::Candidate> TestChooser::mutant(uint64_t seed) {
  generator::Random random(~seed);
  const std::optional<Path> parent = job_.shared()->pools[target_].draw(lot_from(random.bits()));
  const std::optional<Path> donor = job_.shared()->pools[target_].draw(lot_from(random.bits()));
  if (!parent || !donor) return std::nullopt;
  const Capabilities& device = job_.device(target_);
  std::optional<mutation::Mutant> made;
  try {
    made = mutation::mutate(job_.frontend, read_stored_case(*parent).run(),
                            read_stored_case(*donor).run(), device, random.bits());
  } catch (const InputError&) {
    made.reset();  // the pool has dropped the file meanwhile, or it is spoilt
  } catch (const std::logic_error&) {
    made.reset();  // a fault in a mutation must not end the night
  }
  if (!made || diagnosis::limit_exceeded_by_source(made->tree, made->run, device)) {
    job_.shared()->pools[target_].wear(*parent, 1);
    return std::nullopt;
  }

  ChosenTest chosen{.stored = {.seed = seed, .profile = "mutant", .origin = Origin::Mutant},
                    .test = {std::move(made->run)},
                    .may_be_pooled = true,
                    .parent = *parent};
  set_note(
      chosen.test, "origin",
      fmt::format("a mutant of {}: {}", parent->filename().string(), fmt::join(made->steps, ", ")));
  // A program's binary is as far as some drivers compile without a launch.
  if (made->judgement.verdict != oracle::Verdict::Defined &&
      job_.plan.targets[target_].runs_kernels())
    chosen.test.run().route = BuildRoute::ThroughBinary;
  syntax::Parsed parsed{std::move(made->tree)};
  chosen.stored.traits = traits_of(chosen.test, parsed);
  return Candidate{std::move(chosen), std::move(parsed.tree), std::move(made->judgement)};
}

// Steering and the oracle share one tree.
void TestChooser::parse(Candidate& candidate) {
  const Case& test = candidate.chosen.test;
  syntax::Parsed parsed;
  if (test.is_kernel())
    parsed = job_.frontend.parse(test.source(), test.run().options, job_.device(target_));
  candidate.chosen.stored.traits.merge(traits_of(test, parsed));
  candidate.tree = std::move(parsed.tree);
}

bool TestChooser::is_steered_away(Candidate& candidate) {
  StoredTest& stored = candidate.chosen.stored;
  const auto is_let_through = [&](double lot) {
    return lot < job_.shared()->statistics[target_].steering.offer(stored.traits, stored.profile);
  };
  if (!job_.plan.steer || is_let_through(lot_of(stored.seed))) return false;
  if (lot_of(~stored.seed) >= tuning::kShareSteppedRound ||
      !step_round_floods(job_, target_, candidate.chosen) ||
      !is_let_through(lot_of(~stored.seed) / tuning::kShareSteppedRound))
    return true;
  candidate.tree.reset();
  candidate.judgement.reset();
  return false;
}

void TestChooser::admit(Candidate candidate) {
  ChosenTest& chosen = candidate.chosen;
  Case& test = chosen.test;
  chosen.stored.text = testcase::format_case(test);
  const bool is_mutant = chosen.stored.origin == Origin::Mutant;
  // Where there is no output to compare, the oracle waits for a generated kernel to fail.
  if (is_mutant || job_.plan.targets[target_].runs_kernels()) {
    const Capabilities& device = job_.device(target_);
    const oracle::Judgement judgement = candidate.judgement ? std::move(*candidate.judgement)
                                        : candidate.tree
                                            ? oracle::judge(*candidate.tree, test.run(), device)
                                            : oracle::judge(job_.frontend, test, device);
    chosen.is_defined = judgement.verdict == oracle::Verdict::Defined;
    if (!chosen.is_defined && !is_mutant) {
      if (++unjudged_ >= tuning::kMostRefusalsInARow && chosen_.empty())
        throw InputError("no test can be made: " + diagnosis::describe(judgement));
      return;
    }
    if (chosen.is_defined) diagnosis::adopt_expectations(test, judgement);
    if (chosen.is_defined) note_steps(test, judgement.steps);
  }
  chosen_.push_back(std::move(chosen));
}

void TestChooser::admit_given(const StoredTest& stored) {
  const testcase::NamedCase* found = job_.given.find(stored);
  if (found == nullptr) return;
  testcase::NamedCase named = *found;
  // A finding rests on the oracle's word alone.
  named.test.recorded.clear();
  if (named.test.is_kernel()) {
    named.test.run().expectations.clear();
    named.test.run().printed.reset();
    named.test.run().got.clear();
  }
  set_note(named.test, "origin", named.name);
  try {
    diagnosis::Prepared prepared =
        diagnosis::prepare_input(job_.frontend, named, job_.device(target_));
    ChosenTest chosen{.stored = stored,
                      .test = prepared.test,
                      .is_defined = prepared.judgement.verdict == oracle::Verdict::Defined,
                      .given = std::move(prepared),
                      .name = named.name};
    chosen.stored.traits = traits_of(job_.frontend, chosen.test, job_.device(target_));
    chosen_.push_back(std::move(chosen));
  } catch (const InputError& error) {
    job_.shared()->leave_out({named.name, error.what()});
  }
}

}  // namespace clhunt::campaign
