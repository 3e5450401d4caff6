// Shrinks the launch.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "reducer/passes/pass.hpp"

namespace clhunt::reducer {
namespace {

double log_size(const std::vector<size_t>& sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), 0.0, [](double sum, size_t size) {
    return sum + std::log2(std::max<size_t>(size, 1));
  });
}

std::string spell_sizes(const std::vector<size_t>& sizes) {
  std::string text;
  for (const size_t size : sizes) text += fmt::format(" {}", size);
  return text;
}

Launch without_idle_dimensions(Launch launch) {
  while (launch.global.size() > 1 && launch.global.back() == 1) launch.global.pop_back();
  launch.local.resize(std::min(launch.local.size(), launch.global.size()));
  launch.offset.resize(std::min(launch.offset.size(), launch.global.size()));
  return launch;
}

std::vector<Launch> smaller_launches(const Launch& launch) {
  const bool has_local = launch.local.size() == launch.global.size();
  std::vector<Launch> smaller = {{launch.global, launch.local, {}},
                                 without_idle_dimensions(launch)};
  for (const size_t items : {1, 2, 4})
    smaller.push_back({{items}, std::vector(has_local ? 1 : 0, items), {}});
  if (has_local) smaller.push_back({launch.local, launch.local, launch.offset});
  if (!has_local && log_size(launch.global) <= 6)
    smaller.push_back({launch.global, launch.global, launch.offset});
  for (size_t axis = 0; axis < launch.global.size(); ++axis) {
    const size_t group = has_local ? launch.local[axis] : 1;
    Launch halved = launch;
    if (launch.global[axis] > group) {
      halved.global[axis] =
          std::max<size_t>(launch.global[axis] / std::max<size_t>(group, 1) / 2, 1) * group;
    } else if (group > 1) {
      halved.global[axis] = halved.local[axis] = group / 2;
    }
    smaller.push_back(std::move(halved));
  }
  for (Launch& each : smaller)
    each.allows_null_local = launch.has_null_local() && each.local.empty();
  return smaller;
}

}  // namespace

Changes shrink_launch(const ParsedCase& parsed) {
  const Launch& launch = parsed.test().launch;
  Changes changes;
  if (launch.global.empty()) return changes;
  // With fewer work-items the oracle is quicker and more values are constant, which helps all
  // that follows.
  const double worth = 0.5 + static_cast<double>(parsed.tokens().size()) / 50;
  for (const Launch& smaller : smaller_launches(launch)) {
    const double halvings = log_size(launch.global) - log_size(smaller.global);
    const bool is_plainer = smaller.global.size() < launch.global.size() ||
                            smaller.offset.size() < launch.offset.size() ||
                            smaller.local.size() > launch.local.size();
    if (halvings < 0 || (halvings == 0 && !is_plainer)) continue;
    changes.push_back({.bonus = 0.3 + worth * halvings,
                       .risk = smaller.local == launch.local   ? 0.3
                               : log_size(smaller.global) == 0 ? 1.5
                                                               : 1,
                       .adjust = [smaller](KernelRun& test) { test.launch = smaller; },
                       .subject = "launch",
                       .variant = spell_sizes(smaller.global) + "/" + spell_sizes(smaller.local) +
                                  "/" + spell_sizes(smaller.offset)});
  }
  return changes;
}

}  // namespace clhunt::reducer
