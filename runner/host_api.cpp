#include "runner/host_api.hpp"

#include <cstdlib>

#include "runner/classify.hpp"
#include "testcase/api/model.hpp"

namespace clhunt::runner {

std::optional<Result> api_refusal(const api::HostProgram& program, const Target& target) {
  if (const std::optional<api::Flaw> flaw = api::find_flaw(program)) {
    return refused(
        Outcome::Invalid,
        (flaw->line > 0 ? "line " + std::to_string(flaw->line) + ": " : "") + flaw->reason);
  }
  if (!target.runs_kernels())
    return refused(Outcome::Unsupported, "a host-API case needs a device that runs kernels");
  std::optional<std::string> missing;
  for_each_call(program, [&](const api::Call& call) {
    if (!missing) missing = api::missing_support(call, target.device.capabilities);
  });
  if (missing) return refused(Outcome::Unsupported, "the device lacks " + *missing);
  return std::nullopt;
}

std::vector<std::string> heap_checking_environment() {
  // What the user preloads may be an allocator of its own.
  if (std::getenv("LD_PRELOAD") != nullptr) return {};
  return {"LD_PRELOAD=libc_malloc_debug.so.0", "MALLOC_CHECK_=3", "MALLOC_PERTURB_=165"};
}

void excuse_large_buffers(Result& result, const api::HostProgram& program) {
  if (result.outcome == Outcome::OutOfMemory && api::has_large_buffer(program))
    excuse_driver(result, Outcome::Unsupported, "a large buffer does not fit: " + result.title);
}

void loosen_signature(Result& result, const Ending& ending) {
  if (!is_failure(result.outcome) || result.phase == Phase::Init) return;
  const auto* failed = std::get_if<protocol::CallFailed>(&ending.how);
  const bool names_a_call = failed != nullptr && result.outcome == Outcome::ApiError;
  blame_driver(result, result.outcome, result.title,
               "host-api" + (names_a_call ? failed->call + std::to_string(failed->code) : ""));
  result.signature_tells_cause = false;
}

}  // namespace clhunt::runner
