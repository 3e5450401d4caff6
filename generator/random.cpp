#include "generator/random.hpp"

#include <numeric>

namespace clhunt::generator {

Random::Random(uint64_t seed) : state_(seed) {
  state_ = bits();  // so that no seed's sequence is a shifted copy of a nearby seed's
}

// SplitMix64.
uint64_t Random::bits() {
  state_ += 0x9e3779b97f4a7c15;
  uint64_t mixed = state_;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

size_t Random::weighted(std::span<const int> weights) {
  int ticket = below(std::accumulate(weights.begin(), weights.end(), 0));
  size_t index = 0;
  while (ticket >= weights[index]) ticket -= weights[index++];
  return index;
}

}  // namespace clhunt::generator
