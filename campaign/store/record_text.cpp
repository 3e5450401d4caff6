#include "campaign/store/record_text.hpp"

#include <nlohmann/json.hpp>

#include "testcase/input_error.hpp"

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& out, const std::optional<T>& value) {
    out = value ? json(*value) : json();
  }
  static void from_json(const json& in, std::optional<T>& value) {
    value = in.is_null() ? std::nullopt : std::optional(in.get<T>());
  }
};

namespace clhunt {

static void to_json(nlohmann::json& out, Outcome outcome) { out = name_of(outcome); }
static void from_json(const nlohmann::json& in, Outcome& outcome) {
  outcome = parse_outcome(in.get<std::string>()).value();
}
static void to_json(nlohmann::json& out, Phase phase) { out = name_of(phase); }
static void from_json(const nlohmann::json& in, Phase& phase) {
  phase = parse_phase(in.get<std::string>()).value();
}

namespace runner {

NLOHMANN_JSON_SERIALIZE_ENUM(Site, {{Site::Unknown, "unknown"},
                                    {Site::KernelCode, "kernel-code"},
                                    {Site::Compiler, "compiler"},
                                    {Site::Driver, "driver"},
                                    {Site::Waiting, "waiting"}})
static void to_json(nlohmann::json& out, Culprit culprit) { out = kCulpritNames.name(culprit); }
static void from_json(const nlohmann::json& in, Culprit& culprit) {
  culprit = kCulpritNames.parse(in.get<std::string>()).value();
}
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Property, name, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Mismatch, argument, lane, place, expected, actual)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Result, outcome, phase, signature,
                                                signature_tells_cause, site, title, signal, frames,
                                                log, mismatches, mismatch_count, cpu_seconds,
                                                culprit)

}  // namespace runner

namespace diagnosis {

NLOHMANN_JSON_SERIALIZE_ENUM(Experiment::Kind, {{Experiment::Kind::Switch, "switch"},
                                                {Experiment::Kind::Pass, "pass"},
                                                {Experiment::Kind::Option, "option"},
                                                {Experiment::Kind::Plainer, "plainer"},
                                                {Experiment::Kind::Rewrite, "rewrite"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Answer, {{Answer::Silent, "silent"},
                                      {Answer::Cures, "cures"},
                                      {Answer::Fails, "fails"},
                                      {Answer::Absent, "absent"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Severity, {{Severity::Serious, "serious"}, {Severity::Minor, "minor"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Experiment, kind, name, builtin)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Observed, experiment, answer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Evidence, result, severity, fingerprint, call,
                                                answers, is_complete, pass)

}  // namespace diagnosis

namespace campaign {

NLOHMANN_JSON_SERIALIZE_ENUM(Yield, {{Yield::Nothing, "nothing"},
                                     {Yield::KnownFailure, "known"},
                                     {Yield::NewFailure, "new"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Origin, {{Origin::Generated, "generated"},
                                      {Origin::Mutant, "mutant"},
                                      {Origin::Given, "given"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(LeftOut, name, reason)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(BlocksAt, seconds, blocks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Observation, traits, profile, yield, cpu_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CampaignRecord, id, seed, stream, seconds,
                                                unfinished_seconds, merged, corpus, limits,
                                                left_out)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TargetRecord, name, selector, properties,
                                                seeds_used, mutant_seeds_used, blocks, tests,
                                                failures, unconfirmed, unjudged, driver_cpu_seconds,
                                                timed_out_seconds, job_seconds, triage_seconds,
                                                reducing_seconds, mutants)
NLOHMANN_JSON_SERIALIZE_ENUM(Reduction, {{Reduction::Waiting, "waiting"},
                                         {Reduction::Done, "done"},
                                         {Reduction::Abandoned, "abandoned"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Fix, target, after)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Failure, key, id, target, seed, found_after, count,
                                                follows, stays_unsorted, limits, original, smallest,
                                                extension, evidence, switches, traits, cause,
                                                tokens, reproduction_rate, shared_with, reduction,
                                                in_turn, reducing_seconds, failed_turns,
                                                complete_after, is_migrated, met_in_reduction,
                                                was_in_corpus, corpus_file, fix)
static void to_json(nlohmann::json& out, Status status) { out = kStatusNames.name(status); }
static void from_json(const nlohmann::json& in, Status& status) {
  status = kStatusNames.parse(in.get<std::string>()).value();
}
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Mark, id, status, of, note, time)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Tally, tests, failures, unconfirmed, unjudged,
                                                driver_cpu_seconds, timed_out_seconds, job_seconds,
                                                triage_seconds, reducing_seconds, mutants)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Leg, settings, tallies)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TestedCases, target, leg, hashes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(StoredTest, seed, text, profile, traits, switches,
                                                origin)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Unit, id, target, tests, boot, suspect)

// Units of format 1 are read as they stand, and written anew when they change.
template <typename Record>
static nlohmann::json migrated(nlohmann::json record) {
  if (std::is_same_v<Record, Unit> && record.contains("seeds")) {
    // What these seeds give today is not what was in flight, so nothing is held against it.
    Unit unit{record.at("id"), record.at("target")};
    for (const uint64_t seed : record["seeds"]) unit.tests.push_back({seed});
    return unit;
  }
  return record;
}

template <typename Record>
std::string record_text(const Record& record) {
  return nlohmann::json(record).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <typename Record>
Record parse_record(const std::string& text) try {
  return migrated<Record>(nlohmann::json::parse(text)).template get<Record>();
} catch (const std::exception& error) {
  throw InputError(error.what());
}

#define CLHUNT_RECORD(Record)                      \
  template std::string record_text(const Record&); \
  template Record parse_record(const std::string&)
CLHUNT_RECORD(CampaignRecord);
CLHUNT_RECORD(TargetRecord);
CLHUNT_RECORD(Failure);
CLHUNT_RECORD(Mark);
CLHUNT_RECORD(Unit);
CLHUNT_RECORD(Observation);
CLHUNT_RECORD(Leg);
CLHUNT_RECORD(TestedCases);

}  // namespace campaign
}  // namespace clhunt
