// A part of a launch, run so that its work-items do just what they did in the whole.
#pragma once

#include <array>
#include <optional>

#include "testcase/case.hpp"

namespace clhunt::reducer {

// Work-items, counted without the launch's offset. Along each axis they are whole groups, or lie
// within one.
struct Box {
  std::vector<size_t> first;
  std::vector<size_t> size;
};

// How the work-items keep their global ids.
enum class Shift : uint8_t { ByOffset, InSource };

// Each question about the launch gets its old answer, as in `(get_group_id(0) + 137)`. That stays a
// run-time value, so the compiler has as little to fold as before.
KernelRun cut_to_box(KernelRun test, const Box& box, Shift shift);

// Only the launch changes, and the source sees that.
KernelRun launched_as(KernelRun test, const Box& box);

// The group with this number, the first axis counting fastest, and the neighbours with which it
// forms an aligned block of `groups` along each axis.
Box box_around(const std::vector<size_t>& global, const std::vector<size_t>& local, size_t group,
               size_t groups = 1);

// Cut along `axis` between two units of so many work-items. Nothing if it has only one.
std::optional<std::array<Box, 2>> halves_of(const Box& box, size_t axis, size_t unit);

}  // namespace clhunt::reducer
