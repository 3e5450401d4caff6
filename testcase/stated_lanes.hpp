// Goes through an expectation of any form, at a cost that follows what it states.
#pragma once

#include "testcase/expectation.hpp"

namespace clhunt {

// Calls `visit(index, allowed)`, in order, for each lane that may not be just anything.
template <typename Visit>
void for_each_stated_lane(const Expectation& expected, size_t lane_count, const Visit& visit) {
  size_t next = 0;
  const auto visit_lane = [&](const Allowed& allowed) {
    if (allowed.kind != Allowed::Kind::Anything) visit(next, allowed);
  };
  const auto go_up_to = [&](size_t end) {
    if (const std::optional<Elements>& contents = expected.contents) {
      for (; next < end; ++next)
        visit_lane(allowed_near(contents->type.scalar, contents->lane(next), expected.ulps));
    } else if (expected.windows.empty() && !expected.lanes.empty()) {
      for (; next < end; ++next) visit_lane(expected.lane(next));
    }
    next = end;
  };
  for (const Window& window : expected.windows) {
    go_up_to(std::min(window.first, lane_count));
    for (const Allowed& allowed : window.lanes) {
      if (next >= lane_count) break;
      visit_lane(allowed);
      ++next;
    }
  }
  go_up_to(lane_count);
}

// Adds a lane that lies behind all the others.
inline void add_to_windows(std::vector<Window>& windows, size_t index, const Allowed& allowed) {
  if (windows.empty() || windows.back().first + windows.back().lanes.size() != index)
    windows.push_back({index});
  windows.back().lanes.push_back(allowed);
}

}  // namespace clhunt
