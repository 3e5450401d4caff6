// In: targets, a budget and a folder. Out: the folder holds the distinct findings, each confirmed
// and, as time allows, reduced. Running it again on the same folder resumes.
//
// Each subfolder includes only those before it: model, store, triage, fuzz, report.
#pragma once

#include <functional>
#include <string>

#include "campaign/fuzz/plan.hpp"
#include "campaign/model/records.hpp"

namespace clhunt::campaign {

struct Progress {
  Records records;             // with the findings, but not their failures
  runner::Seconds elapsed{0};  // in this run
  std::optional<runner::Seconds> left;
  uint64_t tests = 0;  // in this run
};

// Called on the thread that called run_campaign.
struct Observer {
  std::function<void(const Progress&)> on_progress;
  std::function<void(const std::string&)> on_news;
};

Records run_campaign(Plan plan, const Observer& observer);

}  // namespace clhunt::campaign
