// Shortens buffers, and makes the data in them plainer.

#include <algorithm>
#include <cmath>

#include "reducer/passes/pass.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

std::function<void(KernelRun&)> edit_data(const std::string& name,
                                          const std::function<void(Elements&)>& edit) {
  return [name, edit](KernelRun& test) {
    const auto found = std::ranges::find(test.arguments, name, &Argument::name);
    if (found != test.arguments.end()) edit(*elements_of(*found));
  };
}

Changes shorten_buffers_above(const ParsedCase& parsed, size_t bytes, size_t factor) {
  Changes changes;
  if (!parsed.is_defined()) return changes;  // nothing would notice an access past the end
  for (const Argument& argument : parsed.test().arguments) {
    const auto* buffer = std::get_if<BufferArg>(&argument.value);
    if (buffer == nullptr || buffer->data.byte_size() <= bytes) continue;
    for (size_t count = 1; count < buffer->data.count; count *= factor) {
      const auto shorten = [count](Elements& data) {
        data.count = count;
        data.lanes = data.lanes.slice(0, data.lane_count());
      };
      const double share = static_cast<double>(count) / static_cast<double>(buffer->data.count);
      changes.push_back({.bonus = -std::log2(share) + static_cast<double>(bytes) / 1000,
                         .adjust = edit_data(argument.name, shorten),
                         .subject = "length of " + argument.name,
                         .variant = std::to_string(count)});
    }
  }
  return changes;
}

}  // namespace

// These slow every check down, so they cannot wait until the end.
Changes shorten_huge_buffers(const ParsedCase& parsed) {
  return shorten_buffers_above(parsed, 65536, 16);
}

Changes shorten_buffers(const ParsedCase& parsed) { return shorten_buffers_above(parsed, 0, 2); }

Changes simplify_data(const ParsedCase& parsed) {
  Changes changes;
  for (const Argument& argument : parsed.test().arguments) {
    const Elements* data = elements_of(argument);
    if (data == nullptr || data->lanes.empty() || data->lanes == LaneList{0}) continue;
    const auto offer = [&](const LaneList& lanes, double bonus, double risk) {
      changes.push_back(
          {.bonus = bonus,
           .risk = risk,
           .adjust = edit_data(argument.name, [lanes](Elements& edited) { edited.lanes = lanes; }),
           .subject = "data of " + argument.name,
           .variant = std::to_string(lanes.size()) + " " + std::to_string(lanes[0])});
    };
    const LaneList one = {bits_of(data->type.scalar, 1)};
    const double worth = 0.5 + std::log2(data->lanes.size()) / 4;
    if (data->lanes != one) {
      offer({0}, worth, 1);
      offer(one, worth * 0.9, 1);
    }
    if (data->lanes.size() > 2 * static_cast<size_t>(data->type.width)) {
      offer(data->lanes.slice(0, data->lanes.size() / 2), 0.5, 0.7);
    }
  }
  return changes;
}

}  // namespace clhunt::reducer
