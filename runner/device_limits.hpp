// What a case asks of a device, against what the device says that it has. Past a limit, drivers
// refuse, crash or compute nonsense, and none of that is a bug of theirs.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runner/ending.hpp"
#include "runner/result.hpp"
#include "testcase/capabilities.hpp"
#include "testcase/case.hpp"

namespace clhunt::runner {

struct Demand {
  std::string what;  // "bytes of local memory"
  size_t amount = 0;
  std::string_view limit_name;  // "CL_DEVICE_LOCAL_MEM_SIZE"
  size_t limit = 0;
};

// The first demand that is over its limit, in words.
std::optional<std::string> first_excess(const std::vector<Demand>& demands);

// Of the launch, the arguments and the text to be printed. The source is not looked at.
std::vector<Demand> demands_of(const KernelRun& test, const Capabilities& device);

// Makes the failure of a launch `unsupported` where a limit that shows only then explains it.
void excuse_exceeded_limit(Result& result, const KernelRun& test, const Ending& ending,
                           const Capabilities& device);

}  // namespace clhunt::runner
