// Keeps of a case's data only what its launch uses. Nothing here asks a driver.
#pragma once

#include "reducer/launch/judged.hpp"

namespace clhunt::reducer {

// The shortest list that, as it repeats, puts each of `values` at its one of `places`, which are in
// order. Its other lanes are zero. So a few values anywhere in a large buffer take little text.
LaneList folded(const std::vector<size_t>& places, const std::vector<uint64_t>& values, int width);

// A driver's fault may lie in a store that it leaves out, or in an access beside the right one.
enum class Kept : uint8_t { WhatIsRead, WhatIsUsed, WhatIsUsedAndTheSizes };

// Each of these needs a case that has footprints.
KernelRun with_used_data(const Judged& judged, Kept kept);

// `shape`, with data under which it reads the values that `donor` reads, in the same order of
// places. Nothing if the two do not read and write as many lanes of each argument.
std::optional<Judged> with_data_of(CaseJudge& judge, const Judged& donor, KernelRun shape);

// With smaller integers where those are strides or offsets, and with smaller images, as far as the
// launch still reads the same values.
Judged compacted(CaseJudge& judge, Judged judged);

}  // namespace clhunt::reducer
