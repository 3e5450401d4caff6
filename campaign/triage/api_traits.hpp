// The traits of host-API cases: "host-api", and words such as "api:map" and "api:threads".
#pragma once

#include "campaign/triage/traits.hpp"

namespace clhunt::campaign {

Traits api_traits_of(const Case& test);
Traits api_cause_of(const Case& reduced);

}  // namespace clhunt::campaign
