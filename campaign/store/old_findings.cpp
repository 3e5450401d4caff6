#include "campaign/store/old_findings.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "campaign/model/tuning.hpp"
#include "campaign/store/case_files.hpp"
#include "campaign/store/record_text.hpp"
#include "testcase/input_error.hpp"
#include "testcase/options.hpp"

namespace clhunt::campaign {
namespace {

using nlohmann::json;

void take_state(const json& old, Failure& failure) {
  failure.failed_turns = old.value("failed_turns", old.value("reductions_tried", 0));
  const std::string state = old.value("state", "");
  failure.in_turn = state == "reducing";
  if (state == "reduced" || old.value("reduced", false)) {
    failure.reduction = Reduction::Done;
    failure.failed_turns = 0;
  } else if (state == "abandoned" || failure.failed_turns >= tuning::kMostFailedTurns) {
    failure.reduction = Reduction::Abandoned;
  }
}

Failure lead_of_old(const json& old, const CampaignRecord& campaign) {
  auto lead = parse_record<Failure>(old.dump());  // the keys that have kept their meaning
  lead.evidence.result = parse_record<Failure>(json{{"evidence", old}}.dump()).result();
  lead.evidence.fingerprint = old.value("fingerprint", lead.id);
  if (const json cured = old.value("passes_unoptimised", json()); cured.is_boolean()) {
    lead.evidence.answers.push_back(
        {{diagnosis::Experiment::Kind::Option, std::string(testcase::kOptimiserOff)},
         cured.get<bool>() ? diagnosis::Answer::Cures : diagnosis::Answer::Fails});
  }
  // Copies of a folder have one stream, and shards have not.
  lead.key = key_from(campaign.stream + lead.id);
  lead.count = old.value("hits", uint64_t{1});
  lead.original = fmt::format("findings/{}/original{}", lead.id, lead.extension);
  lead.smallest = fmt::format("findings/{}/case{}", lead.id, lead.extension);
  lead.traits = lead.cause;
  lead.is_migrated = true;
  lead.was_in_corpus = old.value("known", false);
  take_state(old, lead);
  return lead;
}

Failure sample_of_old(const json& name, const Failure& lead) {
  const auto seed = (name.is_object() ? name.at("seed") : name).get<uint64_t>();
  const std::string fingerprint = name.is_object() ? name.value("fingerprint", "") : "";
  const std::string stem =
      fmt::format("seed-{}{}{}", seed, fingerprint.empty() ? "" : "-", fingerprint);
  const std::string key = key_from(lead.key + stem);
  return {.key = key,
          .id = key,
          .target = lead.target,
          .seed = seed,
          .found_after = lead.found_after,
          .count = 0,
          .follows = lead.key,
          .original = fmt::format("findings/{}/{}{}", lead.id, stem, lead.extension),
          .extension = lead.extension,
          .evidence = {.result = lead.result(), .fingerprint = key}};
}

}  // namespace

std::vector<Failure> failures_of_old_finding(const std::string& record,
                                             const CampaignRecord& campaign) try {
  const json old = json::parse(record);
  const Failure lead = lead_of_old(old, campaign);
  std::vector failures = {lead};
  for (const json& name : old.value("samples", json::array()))
    failures.push_back(sample_of_old(name, lead));
  for (const Failure& failure : failures) check_names(failure);
  return failures;
} catch (const json::exception& error) {
  throw InputError(error.what());
}

}  // namespace clhunt::campaign
