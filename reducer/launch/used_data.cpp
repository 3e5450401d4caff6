#include "reducer/launch/used_data.hpp"

#include <algorithm>

namespace clhunt::reducer {
namespace {

// What is read can decide what is read next, so data that has moved may move more.
constexpr int kMostTransplantRounds = 4;
// Each smaller stride costs a few runs of the oracle.
constexpr uint64_t kMostStepsToCompact = 2'000'000;
constexpr size_t kSmallReach = 256;

// The lanes that lie in the runs, wholly or in part.
std::vector<size_t> lanes_in(const std::vector<oracle::ByteRun>& runs, const Elements& layout) {
  const size_t lane_size = byte_size(layout.type.scalar);
  const bool has_padding = layout.type.width == 3;
  std::vector<size_t> lanes;
  for (const oracle::ByteRun& run : runs) {
    for (size_t slot = run.first / lane_size; slot * lane_size < run.end; ++slot) {
      if (!has_padding || slot % 4 != 3) lanes.push_back(has_padding ? slot - slot / 4 : slot);
    }
  }
  std::ranges::sort(lanes);
  lanes.erase(std::unique(lanes.begin(), lanes.end()), lanes.end());
  return lanes;
}

std::vector<uint64_t> values_at(const std::vector<size_t>& places, const Elements& data) {
  std::vector<uint64_t> values(places.size());
  std::ranges::transform(places, values.begin(), [&](size_t place) { return data.lane(place); });
  return values;
}

std::vector<size_t> lanes_used(const oracle::Footprint& footprint, const Elements& layout) {
  std::vector<oracle::ByteRun> runs = footprint.read;
  runs.insert(runs.end(), footprint.written.begin(), footprint.written.end());
  return lanes_in(runs, layout);
}

size_t buffer_reach(const Judged& judged) {
  size_t bytes = 0;
  for (size_t i = 0; i < judged.test.arguments.size(); ++i) {
    if (std::holds_alternative<BufferArg>(judged.test.arguments[i].value))
      bytes += judged.judgement.bytes_reached[i];
  }
  return bytes;
}

Judged with_smaller_strides(CaseJudge& judge, Judged judged) {
  for (size_t i = 0; i < judged.test.arguments.size() && buffer_reach(judged) > kSmallReach; ++i) {
    const auto* value = std::get_if<ValueArg>(&judged.test.arguments[i].value);
    if (value == nullptr || value->data.lane_count() != 1 || !is_integer(value->data.type.scalar))
      continue;
    const uint64_t old = value->data.lane(0);
    for (uint64_t smaller = 0; smaller < std::min<uint64_t>(old, 4096);
         smaller += std::max<uint64_t>(smaller, 1)) {
      KernelRun shape = judged.test;
      elements_of(shape.arguments[i])->lanes = {smaller};
      std::optional<Judged> moved = with_data_of(judge, judged, std::move(shape));
      if (!moved) continue;
      if (buffer_reach(*moved) < buffer_reach(judged)) judged = std::move(*moved);
      break;
    }
  }
  return judged;
}

// All get one size, since a kernel often asks one image for the size of another.
Judged with_smaller_images(CaseJudge& judge, Judged judged) {
  std::array<size_t, 3> used = {1, 1, 1};
  for (size_t i = 0; i < judged.test.arguments.size(); ++i) {
    const auto* image = std::get_if<ImageArg>(&judged.test.arguments[i].value);
    if (image == nullptr) continue;
    for (const size_t lane : lanes_used(judged.judgement.footprints[i], image->data)) {
      size_t pixel = lane / static_cast<size_t>(image->data.type.width);
      for (size_t axis = 0; axis < used.size(); pixel /= image->size[axis++])
        used[axis] = std::max(used[axis], pixel % image->size[axis] + 1);
    }
  }
  for (const size_t margin : {0, 1, 2, 8}) {
    KernelRun shape = judged.test;
    for (Argument& argument : shape.arguments) {
      auto* image = std::get_if<ImageArg>(&argument.value);
      if (image == nullptr) continue;
      for (size_t axis = 0; axis < used.size(); ++axis)
        image->size[axis] = std::min(image->size[axis], used[axis] + margin);
      image->data.count = image->size[0] * image->size[1] * image->size[2];
      image->data.lanes = image->data.lanes.slice(0, image->data.lane_count());
    }
    if (shape.arguments == judged.test.arguments) break;
    if (auto moved = with_data_of(judge, judged, std::move(shape))) return std::move(*moved);
  }
  return judged;
}

}  // namespace

LaneList folded(const std::vector<size_t>& places, const std::vector<uint64_t>& values, int width) {
  if (std::ranges::adjacent_find(values, std::not_equal_to()) == values.end())
    return {values.empty() ? 0 : values.front()};
  const auto step = static_cast<size_t>(width);
  const size_t longest = (places.back() / step + 1) * step;
  std::vector<uint64_t> list;
  std::vector<size_t> taken_in;  // the length at which each lane was last set
  // Long lengths are not all tried, so that the search takes about as long as the list is.
  for (size_t length = step;; length = std::min(length + (1 + length / 1024) * step, longest)) {
    list.resize(length);
    taken_in.resize(length);
    size_t fitted = 0;
    for (; fitted < places.size(); ++fitted) {
      const size_t lane = places[fitted] % length;
      if (taken_in[lane] == length && list[lane] != values[fitted]) break;
      taken_in[lane] = length;
      list[lane] = values[fitted];
    }
    if (fitted < places.size()) continue;
    for (size_t lane = 0; lane < length; ++lane) list[lane] *= taken_in[lane] == length ? 1 : 0;
    return list;
  }
}

KernelRun with_used_data(const Judged& judged, Kept kept) {
  KernelRun test = judged.test;
  for (size_t i = 0; i < test.arguments.size(); ++i) {
    Argument& argument = test.arguments[i];
    Elements* data = elements_of(argument);
    if (data == nullptr || data->count == 0) continue;
    data->is_from_file = false;
    if (memory_of(argument) == nullptr) continue;
    const oracle::Footprint& footprint = judged.judgement.footprints[i];
    const std::vector<size_t> places =
        kept == Kept::WhatIsRead ? lanes_in(footprint.read, *data) : lanes_used(footprint, *data);
    data->lanes = folded(places, values_at(places, *data), data->type.width);
    if (kept == Kept::WhatIsUsedAndTheSizes || argument.placement ||
        !std::holds_alternative<BufferArg>(argument.value))
      continue;
    const size_t step = data->type.byte_size();
    const size_t reached = std::max(judged.judgement.bytes_reached[i],
                                    places.empty() ? 1 : data->lane_offset(places.back()) + 1);
    data->count = (reached + step - 1) / step;
  }
  return test;
}

std::optional<Judged> with_data_of(CaseJudge& judge, const Judged& donor, KernelRun shape) {
  for (int round = 0; round < kMostTransplantRounds; ++round) {
    Judged now = judge.judge(std::move(shape));
    if (!now.has_footprints() || now.judgement.verdict != donor.judgement.verdict) break;
    shape = now.test;
    bool is_alike = true;
    bool has_changed = false;
    for (size_t i = 0; i < shape.arguments.size(); ++i) {
      const Elements* old = memory_of(donor.test.arguments[i]);
      if (old == nullptr) continue;
      Elements& data = *elements_of(shape.arguments[i]);
      const oracle::Footprint& from = donor.judgement.footprints[i];
      const oracle::Footprint& to = now.judgement.footprints[i];
      const std::vector<uint64_t> values = values_at(lanes_in(from.read, *old), *old);
      const std::vector<size_t> places = lanes_in(to.read, data);
      is_alike = is_alike && values.size() == places.size() &&
                 lanes_in(from.written, *old).size() == lanes_in(to.written, data).size();
      if (values.size() != places.size() || values_at(places, data) == values) continue;
      data.lanes = folded(places, values, data.type.width);
      has_changed = true;
    }
    if (!has_changed) return is_alike ? std::optional(std::move(now)) : std::nullopt;
  }
  return std::nullopt;
}

Judged compacted(CaseJudge& judge, Judged judged) {
  if (judged.judgement.total_steps <= kMostStepsToCompact)
    judged = with_smaller_strides(judge, std::move(judged));
  return with_smaller_images(judge, std::move(judged));
}

}  // namespace clhunt::reducer
