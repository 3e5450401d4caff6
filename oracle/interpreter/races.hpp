// Holds an access against the object's log (access_log.hpp), and says what is wrong with it.
#pragma once

#include "oracle/interpreter/memory.hpp"

namespace clhunt::oracle::interpreter {

// "a read", "an atomic write"
std::string_view noun_for(const Reach& reach);

// The work-item's access at this moment.
Access access_by(const WorkItem& item, const Object& object, int line);

// Reports a race with an earlier access or with a copy that is under way. If either access is
// uncertain there is only doubt, and the object becomes open.
void check_race(WorkItem& item, const Address& address, const Reach& reach, const Access& now);

}  // namespace clhunt::oracle::interpreter
