// Runs another fuzzer, one with CLSmith's command lines, under clhunt's sandbox and limits.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "runner/target.hpp"

namespace clhunt::bench {

struct OutsideFuzzer {
  std::filesystem::path generator;  // its kernels' headers lie beside it
  std::filesystem::path launcher;
};

struct OutsideRun {
  double cpu_seconds = 0;
  double timed_out_seconds = 0;
  size_t tests = 0;
  size_t invalid_kernels = 0;  // rejected by the driver and by Clang, so no findings
  // Seeds and titles by signature, of crashes and rejections that came back in a second run. A
  // timeout is none, since its kernels need not end.
  std::map<std::string, std::string> findings;
  std::map<uint64_t, uint64_t> outputs;  // their hashes, by seed
};

OutsideRun run_outside_fuzzer(const OutsideFuzzer& fuzzer, const runner::Target& target,
                              uint64_t first_seed, double cpu_seconds);

}  // namespace clhunt::bench
