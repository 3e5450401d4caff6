// How one request to a sandbox ended, before it is put into words.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "process/child.hpp"
#include "runner/protocol.hpp"

namespace clhunt::runner {

struct Died {
  process::ExitStatus status;
  std::vector<protocol::Fault> faults;  // in order; a driver's handler may have caught the first
};
struct Hung {
  protocol::Snapshot snapshot;
  process::Seconds limit;
};
enum class Excess : uint8_t { Memory, Processes, Output };
struct Exceeded {
  Excess what;
  size_t limit;
};

using How = std::variant<protocol::Done, protocol::CallFailed, Died, Hung, Exceeded>;

struct Ending {
  How how;
  Phase phase = Phase::Init;
  std::optional<protocol::Enqueuing> enqueued;
  std::string out;
  std::string err;
};

}  // namespace clhunt::runner
