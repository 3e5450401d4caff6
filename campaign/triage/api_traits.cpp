#include "campaign/triage/api_traits.hpp"

#include "testcase/api/text.hpp"

namespace clhunt::campaign {

Traits api_traits_of(const Case& test) {
  const api::HostProgram program = api::parse_program(test);
  Traits traits = {"host-api"};
  if (program.concurrency() > 1) traits.insert("api:threads");
  for_each_call(program, [&](const api::Call& call) {
    traits.insert("api:" + std::string(name_of(call.verb)));
    for (const api::Flag flag : call.flags) traits.insert("api:" + std::string(name_of(flag)));
    if (!call.after.empty()) traits.insert("api:wait-list");
    if (call.pitch != 0) traits.insert("api:rectangle");
  });
  return traits;
}

Traits api_cause_of(const Case& reduced) {
  Traits traits = api_traits_of(reduced);
  // A missing lock shows with nearly any calls.
  if (traits.contains("api:threads")) return {"host-api", "api:threads"};
  // A callback gets lost alike after a read, a write or a map.
  if (traits.contains("api:callback")) return {"host-api", "api:callback"};
  // These are only there to make the program valid, or to see its result.
  for (const char* routine : {"api:queue", "api:buffer", "api:finish", "api:wait", "api:set",
                              "api:unmap", "api:blocking", "api:copy-host-ptr", "api:read"})
    traits.erase(routine);
  // Only a wait on another queue calls for a flush. Any other that is left is the cause.
  if (traits.contains("api:wait-list")) {
    traits.erase("api:flush");
  } else if (traits.contains("api:flush")) {
    return {"host-api", "api:flush"};
  }
  return traits;
}

}  // namespace clhunt::campaign
