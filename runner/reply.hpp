#pragma once

#include "process/channel.hpp"
#include "process/wire.hpp"
#include "runner/protocol.hpp"

namespace clhunt::runner::protocol {

// For the worker and the supervisor.
inline void reply(const Reply& message) { process::send_to_parent(process::encode(message)); }

}  // namespace clhunt::runner::protocol
