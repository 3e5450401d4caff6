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
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Finding, id, target, result, hits, found_after,
                                                reduced, known, reductions_tried, turns_cut_short,
                                                tokens, cause, fingerprint, reproduction_rate,
                                                passes_unoptimised, shared_with, samples, extension)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Tally, tests, failures, unconfirmed, unjudged,
                                                driver_cpu_seconds, timed_out_seconds, job_seconds,
                                                triage_seconds, reducing_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Leg, settings, tallies, hits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TestedSeeds, target, leg, seeds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Unit, id, target, seeds, boot, suspect)

template <typename Record>
std::string record_text(const Record& record) {
  return nlohmann::json(record).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <typename Record>
Record parse_record(const std::string& text) try {
  return nlohmann::json::parse(text).get<Record>();
} catch (const std::exception& error) {
  throw InputError(error.what());
}

template std::string record_text(const CampaignRecord&);
template std::string record_text(const TargetRecord&);
template std::string record_text(const Finding&);
template std::string record_text(const Unit&);
template std::string record_text(const Observation&);
template std::string record_text(const Leg&);
template std::string record_text(const TestedSeeds&);
template Leg parse_record(const std::string&);
template TestedSeeds parse_record(const std::string&);
template CampaignRecord parse_record(const std::string&);
template TargetRecord parse_record(const std::string&);
template Finding parse_record(const std::string&);
template Unit parse_record(const std::string&);
template Observation parse_record(const std::string&);

}  // namespace campaign
}  // namespace clhunt
