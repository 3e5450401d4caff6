// Records as the JSON that the database holds. A key that is missing keeps its default, so that
// later versions can add keys.
#pragma once

#include <string>

#include "campaign/store/history.hpp"

namespace clhunt::campaign {

// For CampaignRecord, TargetRecord, Failure, Mark, Unit, Observation, Leg and TestedCases. Parsing
// throws InputError.
template <typename Record>
std::string record_text(const Record& record);
template <typename Record>
Record parse_record(const std::string& text);

}  // namespace clhunt::campaign
