#include "campaign/store/record_text.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "campaign/model/tuning.hpp"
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
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Property, name, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Mismatch, argument, lane, place, expected, actual)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Result, outcome, phase, signature,
                                                signature_tells_cause, site, title, signal, frames,
                                                log, mismatches, mismatch_count, cpu_seconds)

}  // namespace runner

namespace campaign {

NLOHMANN_JSON_SERIALIZE_ENUM(Yield, {{Yield::Nothing, "nothing"},
                                     {Yield::KnownFailure, "known"},
                                     {Yield::NewFailure, "new"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Observation, traits, profile, yield, cpu_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CampaignRecord, id, seed, stream, seconds,
                                                unfinished_seconds, merged, corpus)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TargetRecord, name, selector, properties,
                                                seeds_used, tests, failures, unconfirmed, unjudged,
                                                driver_cpu_seconds, timed_out_seconds, job_seconds,
                                                triage_seconds, reducing_seconds)
NLOHMANN_JSON_SERIALIZE_ENUM(FindingState, {{FindingState::Waiting, "waiting"},
                                            {FindingState::Reducing, "reducing"},
                                            {FindingState::Reduced, "reduced"},
                                            {FindingState::Abandoned, "abandoned"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CaseName, seed, fingerprint)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Finding, id, target, result, hits, found_after,
                                                state, known, reducing_seconds, failed_turns,
                                                tokens, cause, fingerprint, reproduction_rate,
                                                passes_unoptimised, shared_with, samples, extension)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Tally, tests, failures, unconfirmed, unjudged,
                                                driver_cpu_seconds, timed_out_seconds, job_seconds,
                                                triage_seconds, reducing_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Leg, settings, tallies, hits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TestedCases, target, leg, hashes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(StoredTest, seed, text, profile, traits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Unit, id, target, tests, boot, suspect)

// Findings and units of format 1 are read as they stand, and written anew when they change.
template <typename Record>
static nlohmann::json migrated(nlohmann::json record) {
  if (std::is_same_v<Record, Finding> && !record.contains("state")) {
    const int tried = record.value("reductions_tried", 0);
    record["failed_turns"] = tried;
    record["state"] = tried < tuning::kMostFailedTurns ? "waiting" : "abandoned";
    if (record.value("reduced", false)) record["state"] = "reduced";
    for (const uint64_t seed : std::exchange(record["samples"], nlohmann::json::array()))
      record["samples"].push_back(CaseName{seed});
  }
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
CLHUNT_RECORD(Finding);
CLHUNT_RECORD(Unit);
CLHUNT_RECORD(Observation);
CLHUNT_RECORD(Leg);
CLHUNT_RECORD(TestedCases);

}  // namespace campaign
}  // namespace clhunt
