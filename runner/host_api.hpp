// What is special about running a host-API case.
#pragma once

#include <optional>

#include "runner/ending.hpp"
#include "runner/result.hpp"
#include "runner/target.hpp"
#include "testcase/case.hpp"

namespace clhunt::runner {

// Nothing if the program is valid and the target can run it.
std::optional<Result> api_refusal(const api::HostProgram& program, const Target& target);

// Variables that put a worker under glibc's debugging allocator.
std::vector<std::string> heap_checking_environment();

// A driver may fill or copy the whole of a large buffer, so our memory limit is then no evidence.
void excuse_large_buffers(Result& result, const api::HostProgram& program);

// A race or a corrupted heap shows in another place each time. So the signature keeps only the kind
// of failure, and the reduced program tells bugs apart.
void loosen_signature(Result& result, const Ending& ending);

}  // namespace clhunt::runner
