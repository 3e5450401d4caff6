#include "campaign/triage/traits.hpp"

#include <algorithm>

#include "campaign/model/tuning.hpp"
#include "campaign/triage/tree_traits.hpp"
#include "testcase/is_one_of.hpp"
#include "testcase/options.hpp"

namespace clhunt::campaign {
namespace {

constexpr const char* kLongRunning = "long-running";
constexpr const char* kEarlierCases = "earlier-cases";

bool is_detail(const std::string& trait) {
  return trait.starts_with("type:") || trait.starts_with("operator:");
}
bool is_kind_of_type(const std::string& trait) {
  return is_one_of(trait, {"vector", "floating", "narrow", "64-bit"});
}

bool is_computing_call(const std::string& trait) {
  return trait.starts_with("call:") &&
         !is_one_of(trait,
                    {"call:vload", "call:vstore", "call:select", "call:shuffle", "call:shuffle2",
                     "call:min", "call:max", "call:clamp", "call:any", "call:all"});
}

Traits api_traits_of(const api::HostProgram& program) {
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

Traits api_cause_of(Traits traits) {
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

}  // namespace

void note_steps(Case& test, uint64_t steps) {
  std::erase_if(test.notes, [](const Note& note) { return note.key == kLongRunning; });
  if (!test.is_kernel()) return;
  for (const size_t size : test.run().launch.global) steps /= std::max<size_t>(size, 1);
  if (steps >= tuning::kStepsOfALongRun)
    set_note(test, kLongRunning, std::to_string(steps) + " steps for each work-item");
}

Traits traits_of(const Case& test, const syntax::Parsed& source) {
  if (const api::HostProgram* program = test.host()) return api_traits_of(*program);
  Traits traits = source.tree ? traits_in(*source.tree, test.source()) : Traits{};
  if (!test.earlier.empty()) traits.insert(kEarlierCases);
  if (find_note(test, kLongRunning)) traits.insert(kLongRunning);
  for (const testcase::Option& option : testcase::split_options(test.run().options)) {
    if (option.value.empty() && !option.flag.starts_with("-cl-std"))
      traits.insert("option:" + option.flag);
  }
  if (test.run().route != BuildRoute::Direct)
    traits.insert(test.run().route == BuildRoute::ThroughBinary ? "build:binary" : "build:link");
  return traits;
}

Traits traits_of(syntax::Frontend& frontend, const Case& test, const Capabilities& device) {
  return traits_of(test, test.is_kernel()
                             ? frontend.parse(test.source(), test.run().options, device)
                             : syntax::Parsed{});
}

Traits cause_of(Traits traits) {
  if (traits.contains("host-api")) return api_cause_of(std::move(traits));
  // What else is left beside such a call mostly serves to keep its arguments from being folded.
  if (!traits.contains("barrier") && std::ranges::any_of(traits, is_computing_call)) {
    std::erase_if(traits, [](const std::string& trait) {
      return !is_computing_call(trait) && trait != kEarlierCases && !trait.starts_with("option:") &&
             !trait.starts_with("build:");
    });
  }
  const auto is_call = [](const std::string& trait) {
    return trait.starts_with("call:") || trait == "barrier";
  };
  if (std::ranges::any_of(traits, is_call)) std::erase_if(traits, is_kind_of_type);
  const auto is_plain = [](const std::string& trait) {
    return is_detail(trait) || is_kind_of_type(trait);
  };
  if (!std::ranges::all_of(traits, is_plain)) std::erase_if(traits, is_detail);
  return traits;
}

}  // namespace clhunt::campaign
