#include "capture/layer/regions.hpp"

#include <algorithm>
#include <tuple>

#include "testcase/limits.hpp"

namespace clhunt::capture::layer {
namespace {

bool is_image(const Region& region) {
  return std::holds_alternative<protocol::Image>(region.memory->shape);
}

// One for each argument, in the order in which they lie in their storage, the larger first.
std::vector<Region> argument_regions(const Kernel& kernel, const protocol::Plan& plan,
                                     protocol::Launch& launch) {
  std::vector<Region> regions;
  for (uint32_t position = 0; position < kernel.settings.size(); ++position) {
    const std::shared_ptr<Memory> memory = kernel.settings[position].memory.lock();
    launch.arguments.push_back(memory ? memory->shape : kernel.settings[position].passed);
    if (protocol::buffer_of(launch.arguments.back()) == nullptr) continue;
    protocol::buffer_of(launch.arguments.back())->contents.size = memory->size;
    regions.push_back(
        {position, memory,
         !memory->is_read_only && std::ranges::count(plan.never_written, position) == 0});
  }
  std::ranges::sort(regions, {}, [](const Region& each) {
    return std::tuple(each.memory->storage.get(), is_image(each) ? each.memory.get() : nullptr,
                      each.memory->offset, ~each.memory->size, each.position);
  });
  return regions;
}

size_t end_of(const Region& region) { return region.memory->offset + region.memory->size; }

}  // namespace

std::vector<Region> find_regions(const Kernel& kernel, const protocol::Plan& plan,
                                 protocol::Launch& launch) {
  const std::vector<Region> all = argument_regions(kernel, plan, launch);
  const auto buffer_at = [&](const Region& region) {
    return protocol::buffer_of(launch.arguments[region.position]);
  };
  size_t bytes = 0;
  for (const Region& region : all) bytes += region.memory->size;
  if (bytes > testcase::kMaxArgumentBytes) {
    for (const Region& region : all) launch.arguments[region.position] = protocol::Gap::TooLarge;
    return {};
  }

  std::vector<Region> copied;
  copied.reserve(all.size());
  Region* first = nullptr;  // of a run of arguments that overlap
  size_t end = 0;           // of that run
  for (const Region& region : all) {
    const bool shares = first != nullptr && first->memory->storage == region.memory->storage;
    if (shares &&
        (is_image(region) ? first->memory == region.memory : region.memory->offset < end)) {
      buffer_at(*first)->placement = {first->position, first->memory->offset};
      buffer_at(region)->placement = {first->position, region.memory->offset};
      buffer_at(region)->is_covered = end_of(region) <= end_of(*first);
      first->is_written |= region.is_written;
      end = std::max(end, end_of(region));
      if (!buffer_at(region)->is_covered) copied.push_back(region);
    } else {
      launch.splits_memory |=
          shares && is_image(region) && (first->is_written || region.is_written);
      first = &copied.emplace_back(region);
      end = end_of(region);
    }
  }
  return copied;
}

}  // namespace clhunt::capture::layer
