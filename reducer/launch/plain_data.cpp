// Takes from a case the data that its failure does not need.

#include <algorithm>
#include <deque>

#include "reducer/launch/stages.hpp"
#include "reducer/launch/used_data.hpp"

namespace clhunt::reducer {
namespace {

// For each argument and plain value. The largest stretches are tried first.
constexpr size_t kMostQueriesForAList = 120;
// In a longer list, a one is no plainer to read than any other value.
constexpr size_t kLongestListOfOnes = 64;

KernelRun with_lanes(KernelRun test, size_t argument, LaneList lanes) {
  elements_of(test.arguments[argument])->lanes = std::move(lanes);
  return test;
}

// Zeros stay.
LaneList overwritten(const Elements& data, size_t first, size_t end, uint64_t plain) {
  const size_t size = byte_size(data.type.scalar);
  Bytes bytes(data.lanes.size() * size);
  for (size_t lane = 0; lane < data.lanes.size(); ++lane) {
    const uint64_t old = data.lanes[lane];
    const uint64_t bits = lane >= first && lane < end && old != 0 ? plain : old;
    std::memcpy(&bytes[lane * size], &bits, size);
  }
  return LaneList::packed(std::move(bytes), size);
}

void overwrite_what_is_not_needed(Progress& progress, size_t argument, uint64_t plain,
                                  Relation relation) {
  const auto data = [&]() -> const Elements& {
    return *elements_of(progress.best().test.arguments[argument]);
  };
  const size_t last_query = progress.queries() + kMostQueriesForAList;
  std::deque<std::pair<size_t, size_t>> stretches = {{0, data().lanes.size()}};
  // Refusals by the oracle cost no query, and must come to an end too.
  for (size_t turn = 0; !stretches.empty() && turn < 4 * kMostQueriesForAList; ++turn) {
    if (progress.queries() >= last_query || progress.stopped()) return;
    const auto [first, end] = stretches.front();
    stretches.pop_front();
    LaneList lanes = overwritten(data(), first, end, plain);
    if (lanes == data().lanes ||
        progress.offer(with_lanes(progress.best().test, argument, std::move(lanes)), relation) ||
        end - first == 1)
      continue;
    stretches.emplace_back(first, (first + end) / 2);
    stretches.emplace_back((first + end) / 2, end);
  }
}

// Where the oracle cannot say what is read, a list may still be mostly zeros by now.
void fold_other_than_zeros(Progress& progress, size_t argument, Relation relation) {
  KernelRun test = progress.best().test;
  Elements& data = *elements_of(test.arguments[argument]);
  std::vector<size_t> places;
  std::vector<uint64_t> values;
  for (size_t lane = 0; lane < data.lanes.size() && places.size() <= data.lanes.size() / 4;
       ++lane) {
    if (data.lanes[lane] == 0) continue;
    places.push_back(lane);
    values.push_back(data.lanes[lane]);
  }
  if (places.size() > data.lanes.size() / 4) return;
  data = {data.type, data.count, folded(places, values, data.type.width)};
  progress.offer(std::move(test), relation);
}

}  // namespace

void unshare_memory(Progress& progress) {
  KernelRun test = progress.best().test;
  for (Argument& argument : test.arguments) argument.placement.reset();
  if (test.arguments != progress.best().test.arguments)
    progress.offer(std::move(test), Relation::Altered);
}

void trim_data(Progress& progress) {
  const Judged before = progress.best();
  if (!before.has_footprints() || progress.stopped()) return;
  if (progress.offer(with_used_data(compacted(progress.judge(), before), Kept::WhatIsRead),
                     Relation::Altered))
    return;
  for (const Kept kept : {Kept::WhatIsRead, Kept::WhatIsUsed, Kept::WhatIsUsedAndTheSizes}) {
    if (progress.offer(with_used_data(before, kept), Relation::Part)) return;
  }
}

void make_values_plain(Progress& progress) {
  const Options& options = progress.options();
  const bool must_keep_meaning =
      options.must_be_defined && progress.best().judgement.verdict != oracle::Verdict::Defined;
  // Two runs that differ blame nobody, and only they can tell which part of a long list is read.
  const bool is_difference =
      options.failing_place && progress.best_case().run().expectations.empty();
  if (must_keep_meaning && (!is_difference || progress.best().has_footprints())) return;
  const Relation relation = must_keep_meaning ? Relation::Part : Relation::Altered;
  for (size_t argument = 0; argument < progress.best().test.arguments.size(); ++argument) {
    const Elements* data = elements_of(progress.best().test.arguments[argument]);
    if (data == nullptr || data->lanes.size() < 2) continue;
    const Scalar scalar = data->type.scalar;
    const bool is_short = data->lanes.size() <= kLongestListOfOnes;
    if (is_short && must_keep_meaning) continue;
    overwrite_what_is_not_needed(progress, argument, 0, relation);
    if (is_short) {
      overwrite_what_is_not_needed(progress, argument,
                                   is_floating(scalar) ? encode_float(scalar, 1) : 1, relation);
    } else if (!progress.best().has_footprints()) {
      fold_other_than_zeros(progress, argument, relation);
    }
  }
}

}  // namespace clhunt::reducer
