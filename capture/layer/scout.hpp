// A program that loads a binary from its cache never shows the source, and to refuse the binary
// would change what the program does. So a copy of the process, the scout, is refused instead. It
// runs until it builds from source, and can change nothing outside its own memory.
#pragma once

#include "capture/protocol.hpp"

namespace clhunt::capture::layer {

// Returns twice: at once in the scout, and in the program when the scout has ended.
void send_scout(protocol::Digest binary);
bool is_scout();
// In a scout, reports this program as the binary's source and ends. None is passed over.
void end_scout_at(protocol::ProgramId program);

// Cuts this process off from all that it shares with others, apart from one socket.
bool isolate_process(int socket);

}  // namespace clhunt::capture::layer
