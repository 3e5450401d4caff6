#include "generator/usage_counts.hpp"

#include <algorithm>

namespace clhunt::generator {

UsageCounts::UsageCounts() {
  for (const Profile profile : all_profiles()) profiles.emplace(name_of(profile), 0);
  for (const Feature feature : all_features()) features.emplace(name_of(feature), 0);
  for (const std::string& name : all_builtins()) builtins.emplace(name, 0);
}

void UsageCounts::add(const Generated& generated) {
  ++profiles[std::string(name_of(generated.profile))];
  for (const Feature feature : generated.features) ++features[std::string(name_of(feature))];
  for (const std::string& name : generated.builtins) ++builtins[name];
  sizes.push_back(generated.test.source().size());
}

size_t UsageCounts::median_size() const {
  std::vector<size_t> sorted = sizes;
  std::ranges::sort(sorted);
  return sorted.empty() ? 0 : sorted[sorted.size() / 2];
}

}  // namespace clhunt::generator
