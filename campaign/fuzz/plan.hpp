// What the user has asked of a campaign.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "generator/api/api_generator.hpp"
#include "generator/generator.hpp"
#include "runner/limits.hpp"
#include "runner/target.hpp"
#include "testcase/load.hpp"

namespace clhunt::campaign {

// Of every `count` consecutive seeds, the one at `index`.
struct Shard {
  uint64_t index = 0;
  uint64_t count = 1;
};

struct Plan {
  std::vector<runner::Target> targets;
  std::filesystem::path folder;
  std::optional<runner::Seconds> time;
  std::optional<uint64_t> tests;  // in the folder as a whole, earlier runs included
  int jobs = 1;
  std::optional<uint64_t> seed;  // without one: the folder's own, or a random one
  Shard shard;
  generator::Request kernels;                   // its seed and device are filled in for each test
  std::optional<generator::ApiProfile> api;     // host-API programs instead of kernels
  bool some_api = false;                        // a few of those among the kernels, on devices
  bool mutates = false;                         // some tests are mutants of a pool
  std::optional<std::filesystem::path> mutate;  // kernels to run first, and to add to the pool
  testcase::Overrides overrides;                // for those
  std::optional<std::filesystem::path> corpus;
  bool reduce = true;
  bool steer = true;
  bool coverage = false;  // count the blocks that the tests reach
  bool feedback = false;  // and let that choose what is mutated
  runner::Limits limits;
  std::vector<std::string> limit_options;  // the same as words of a command line
};

}  // namespace clhunt::campaign
