// For a thread that we hold stopped under ptrace. It may have been killed since, and then these
// do nothing.
#pragma once

#include <cstdint>
#include <optional>

namespace clhunt::runner::coverage {

// For a thread with a SIGTRAP. Nothing unless a breakpoint instruction is the cause.
std::optional<uint64_t> breakpoint_under(int thread);
void continue_at(int thread, uint64_t address);
// At the entry of a function: goes on as if that had returned.
void return_at_once(int thread);
bool write_code_byte(int thread, uint64_t address, uint8_t byte);

}  // namespace clhunt::runner::coverage
