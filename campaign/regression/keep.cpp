#include "campaign/regression/regression.hpp"

namespace clhunt::campaign {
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
Case with_portable_output(oracle::Frontend& frontend, runner::Runner& runner, const Case& given,
                          const Prepared& prepared, Outcome outcome) {
  Case bare = prepared.test;
  bare.expectations = given.expectations;
  bare.printed = given.printed;
  if (bare == prepared.test) return bare;
  const Prepared generic = prepare(frontend, bare, generic_capabilities());
  if (generic.test.expectations == prepared.test.expectations &&
      generic.test.printed == prepared.test.printed) {
    return prepared.test;
  }
  if (generic.judgement.verdict != oracle::Verdict::Defined) return bare;
  Prepared loosened = prepared;
  loosened.test.expectations = generic.test.expectations;
  loosened.test.printed = generic.test.printed;
  return examine(runner, loosened).outcome == outcome ? loosened.test : bare;
}

}  // namespace

RecordedOutcome as_recorded(const runner::Target& target, const runner::Result& result) {
  return {target.driver, target.version, result.outcome, result.signature, target.hardware()};
}

Kept keep_case(corpus::Folder& folder, oracle::Frontend& frontend, runner::Runner& runner,
               const corpus::NamedCase& named) {
  const Prepared prepared = prepare(frontend, named.test, runner.target().device.capabilities);
  Kept kept{examine(runner, prepared)};
  if (kept.result.outcome == Outcome::Invalid) return kept;
  Case stored = with_portable_output(frontend, runner, named.test, prepared, kept.result.outcome);
  if (is_failure(kept.result.outcome) && !find_note(stored, "title")) {
    set_note(stored, "title", runner.target().driver + ": " + kept.result.title);
  }
  kept.addition = folder.add(std::move(stored), as_recorded(runner.target(), kept.result),
                             description_from(named.name));
  return kept;
}

}  // namespace clhunt::campaign
