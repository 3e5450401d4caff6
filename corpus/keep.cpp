#include <algorithm>

#include "corpus/corpus.hpp"
#include "diagnosis/experiments/assessment.hpp"
#include "testcase/case_text.hpp"

namespace clhunt::corpus {
namespace {

// "blur" for "src/blur.cl", and "blur-2" for "src/blur.cl#2".
std::string description_from(const std::string& name) {
  const std::filesystem::path path(name);
  const std::string extension = path.extension().string();
  const size_t hash = extension.find('#');
  return path.stem().string() + (hash == std::string::npos ? "" : '-' + extension.substr(hash + 1));
}

// What the oracle derives holds for one device's macros and float rules, while a corpus is run on
// many. So the file gets the output that any device must give, if this one fares the same by it,
// and otherwise leaves the oracle to work it out each time.
Case with_portable_output(syntax::Frontend& frontend, runner::Runner& runner, const Case& given,
                          const diagnosis::Prepared& prepared, Outcome outcome) {
  if (!given.is_kernel()) return prepared.test;
  const auto with_output_of = [&](const Case& other) {
    Case test = prepared.test;
    test.run().expectations = other.run().expectations;
    test.run().printed = other.run().printed;
    return test;
  };
  Case bare = with_output_of(given);
  if (bare == prepared.test) return bare;
  const diagnosis::Prepared generic = diagnosis::prepare(frontend, bare, generic_capabilities());
  diagnosis::Prepared loosened = prepared;
  loosened.test = with_output_of(generic.test);
  if (loosened.test == prepared.test) return prepared.test;
  if (generic.judgement.verdict != oracle::Verdict::Defined) return bare;
  return diagnosis::examine(runner, loosened).outcome == outcome ? loosened.test : bare;
}

// Whether `stored` expects all that `given` does.
bool covers_output(const KernelRun& stored, const KernelRun& given) {
  const std::vector<Expectation> kept = testcase::with_short_lists(stored).expectations;
  return (!given.printed || given.printed == stored.printed) &&
         std::ranges::all_of(
             testcase::with_short_lists(given).expectations,
             [&kept](const Expectation& each) { return std::ranges::count(kept, each) != 0; });
}

// A record speaks of the file that holds it, so it is that file's case which must run.
std::optional<Kept> keep_in_twin(const std::filesystem::path& twin, syntax::Frontend& frontend,
                                 runner::Runner& runner, const Case& given) {
  const Case stored = testcase::load_cases(twin).front().test;
  if (given.is_kernel() && !covers_output(stored.run(), given.run())) return std::nullopt;
  const diagnosis::Prepared prepared =
      diagnosis::prepare(frontend, stored, runner.target().device.capabilities);
  Replayed replayed =
      replay(runner, prepared, baseline_for(stored, runner.target()), Purpose::Record);
  if (replayed.result.outcome == Outcome::Invalid) return std::nullopt;
  record_outcome(twin, replayed.now, RecordScope::Driver);
  return Kept{std::move(replayed.result), Addition{twin, false}};
}

}  // namespace

Kept keep_case(Folder& folder, syntax::Frontend& frontend, runner::Runner& runner,
               const testcase::NamedCase& named) {
  const diagnosis::Prepared prepared =
      diagnosis::prepare(frontend, named.test, runner.target().device.capabilities);
  if (prepared.contradicted)
    return {runner::refused(Outcome::Invalid, "the oracle contradicts the case's @expect")};
  for (const std::filesystem::path& twin : folder.twins_of(prepared.test)) {
    if (auto kept = keep_in_twin(twin, frontend, runner, named.test)) return std::move(*kept);
  }
  const Replayed replayed =
      replay(runner, prepared, baseline_for(named.test, runner.target()), Purpose::Record);
  Kept kept{replayed.result};
  if (kept.result.outcome == Outcome::Invalid) return kept;
  Case stored = with_portable_output(frontend, runner, named.test, prepared, kept.result.outcome);
  if (is_failure(kept.result.outcome)) {
    const diagnosis::Evidence evidence = diagnosis::assess(frontend, prepared.test, kept.result,
                                                           runner.target().device.capabilities);
    if (!find_note(stored, "title"))
      set_note(stored, "title", runner.target().driver + ": " + evidence.result.title);
    set_note(stored, "severity", std::string(diagnosis::kSeverityNames.name(evidence.severity)));
  }
  kept.addition = folder.add_apart(std::move(stored), replayed.now, description_from(named.name));
  return kept;
}

}  // namespace clhunt::corpus
