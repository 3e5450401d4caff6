#include "oracle/interpreter/group_sample.hpp"

#include <random>

namespace clhunt::oracle::interpreter {

std::vector<size_t> sample_groups(const Geometry& geometry, size_t count) {
  const Triple size = geometry.group_counts();
  std::set<size_t> chosen;
  const auto choose = [&](const Triple& id) {
    const bool exists = id[0] < size[0] && id[1] < size[1] && id[2] < size[2];
    if (exists && chosen.size() < count) chosen.insert((id[2] * size[1] + id[1]) * size[0] + id[0]);
  };
  const Triple last = {size[0] - 1, size[1] - 1, size[2] - 1};
  for (const Triple& id : {Triple{0, 0, 0}, last, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) choose(id);
  // The corners, then the middles of the edges and faces, and the centre.
  for (const size_t places : {2, 3}) {
    for (size_t digits = 0; digits < places * places * places; ++digits) {
      Triple id = unflatten(digits, {places, places, places});
      for (size_t axis = 0; axis < 3; ++axis) id[axis] = id[axis] == 0 ? 0 : last[axis] / id[axis];
      choose(id);
    }
  }
  std::mt19937_64 random(volume(size));
  while (chosen.size() < std::min(count, volume(size))) chosen.insert(random() % volume(size));
  return {chosen.begin(), chosen.end()};
}

}  // namespace clhunt::oracle::interpreter
