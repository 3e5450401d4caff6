// Finds the basic blocks of machine code, by decoding each function from its start to its end.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runner/coverage/breakpoints/elf_file.hpp"

namespace clhunt::runner::coverage {

inline constexpr uint8_t kBreakpoint = 0xcc;  // int3

// Sorted addresses.
struct Starts {
  std::vector<uint32_t> blocks;
  std::vector<uint32_t> functions;
};

// A block starts at a function's entry, at a target of its jumps, and after a jump or return. A
// breakpoint in data or inside an instruction would change what the code does, so a function that
// may hold such a place counts as one block.
Starts sweep(std::span<const Code> functions);

}  // namespace clhunt::runner::coverage
