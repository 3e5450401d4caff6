// Formats 1 and 2 stored findings, each with a count of its hits and a few of their cases.
#pragma once

#include "campaign/model/records.hpp"

namespace clhunt::campaign {

// One failure that stands for all the hits, and one that follows it for each further case. Their
// files stay where they are. Throws InputError.
std::vector<Failure> failures_of_old_finding(const std::string& record,
                                             const CampaignRecord& campaign);

}  // namespace clhunt::campaign
