#pragma once

#include <map>
#include <string>
#include <vector>

#include "generator/generator.hpp"

namespace clhunt::generator {

using CountsByName = std::map<std::string, uint64_t>;

// In how many kernels each profile, feature and built-in occurs. Every name starts at zero.
struct UsageCounts {
  UsageCounts();

  void add(const Generated& generated);
  size_t median_size() const;

  CountsByName profiles;
  CountsByName features;
  CountsByName builtins;
  std::vector<size_t> sizes;  // of each source, in bytes
};

}  // namespace clhunt::generator
