#include "runner/device_limits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "process/capped_text.hpp"
#include "runner/classify.hpp"
#include "runner/comparison.hpp"
#include "testcase/shared_memory.hpp"

namespace clhunt::runner {
namespace {

// Many drivers keep the arguments of printf instead of its text: a header and a long for one digit.
constexpr size_t kMostBufferBytesPerCharacter = 16;

size_t printed_bytes(const KernelRun& test) {
  size_t bytes = 0;
  if (!test.printed) return bytes;
  for (const std::string& line : *test.printed) bytes += line.size() + 1;
  return bytes;
}

void add_launch_demands(const Launch& launch, const Capabilities& device,
                        std::vector<Demand>& demands) {
  size_t group_size = 1;
  for (size_t axis = 0; axis < launch.local.size(); ++axis) {
    group_size *= launch.local[axis];
    demands.push_back({fmt::format("items along axis {} of a work-group", axis), launch.local[axis],
                       "CL_DEVICE_MAX_WORK_ITEM_SIZES", device.max_group_extent.at(axis)});
  }
  demands.push_back({"items in a work-group", group_size, "CL_DEVICE_MAX_WORK_GROUP_SIZE",
                     device.max_group_size});
  for (size_t axis = 0; axis < launch.global.size() && device.address_bits == 32; ++axis) {
    const size_t offset = launch.offset.empty() ? 0 : launch.offset[axis];
    demands.push_back({fmt::format("global ids along axis {}", axis), offset + launch.global[axis],
                       "the device's largest size_t", UINT32_MAX});
  }
}

void add_image_demands(const std::string& name, const ImageArg& image, const ImageLimits& limits,
                       std::vector<Demand>& demands) {
  const auto along = [&](size_t axis, std::string_view limit_name, size_t limit) {
    demands.push_back({fmt::format("pixels along axis {} of {}", axis, name), image.size.at(axis),
                       limit_name, limit});
  };
  using enum ImageKind;
  if (image.kind == Image1dBuffer) {
    along(0, "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE", limits.buffer_pixels);
  } else if (image.kind == Image3d) {
    along(0, "CL_DEVICE_IMAGE3D_MAX_WIDTH", limits.extent_3d[0]);
    along(1, "CL_DEVICE_IMAGE3D_MAX_HEIGHT", limits.extent_3d[1]);
    along(2, "CL_DEVICE_IMAGE3D_MAX_DEPTH", limits.extent_3d[2]);
  } else {
    along(0, "CL_DEVICE_IMAGE2D_MAX_WIDTH", limits.extent_2d[0]);
    if (image.kind == Image2d || image.kind == Image2dArray)
      along(1, "CL_DEVICE_IMAGE2D_MAX_HEIGHT", limits.extent_2d[1]);
    if (image.kind == Image1dArray || image.kind == Image2dArray)
      along(image.kind == Image1dArray ? 1 : 2, "CL_DEVICE_IMAGE_MAX_ARRAY_SIZE",
            limits.array_layers);
  }
}

void add_argument_demands(const KernelRun& test, const Capabilities& device,
                          std::vector<Demand>& demands) {
  size_t local_bytes = 0;
  size_t global_bytes = 0;
  size_t parameter_bytes = 0;
  size_t samplers = 0;
  for (const Argument& argument : test.arguments) {
    const auto* value = std::get_if<ValueArg>(&argument.value);
    parameter_bytes +=
        value != nullptr ? value->data.byte_size() : static_cast<size_t>(device.address_bits / 8);
    samplers += std::holds_alternative<SamplerArg>(argument.value) ? 1 : 0;
    if (const auto* local = std::get_if<LocalArg>(&argument.value))
      local_bytes += local->count * local->type.byte_size();
    if (const auto* image = std::get_if<ImageArg>(&argument.value))
      add_image_demands(argument.name, *image, device.image_limits, demands);
    if (const Elements* memory = memory_of(argument)) {
      if (!argument.placement) global_bytes += memory->byte_size();
      demands.push_back({"bytes for " + argument.name, memory->byte_size(),
                         "CL_DEVICE_MAX_MEM_ALLOC_SIZE", device.max_buffer_bytes});
    }
  }
  for (const testcase::SharedMemory& shared : testcase::find_shared_memory(test.arguments))
    global_bytes += shared.size;
  demands.insert(demands.end(),
                 {{"bytes of local memory", local_bytes, "CL_DEVICE_LOCAL_MEM_SIZE",
                   device.local_memory_bytes},
                  {"bytes of global memory", global_bytes, "CL_DEVICE_GLOBAL_MEM_SIZE",
                   device.global_memory_bytes},
                  {"bytes of parameters", parameter_bytes, "CL_DEVICE_MAX_PARAMETER_SIZE",
                   device.max_parameter_bytes},
                  {"samplers", samplers, "CL_DEVICE_MAX_SAMPLERS", device.image_limits.samplers}});
}

// With a full buffer, drivers drop text, or die in their own code when they print it.
bool may_be_full_printf_buffer(const Result& result, const KernelRun& test, const Ending& ending,
                               const Capabilities& device) {
  if (!test.printed) {
    const auto* exceeded = std::get_if<Exceeded>(&ending.how);
    return exceeded != nullptr && exceeded->what == Excess::Output &&
           ending.out.size() > ending.err.size();
  }
  if (printed_bytes(test) * kMostBufferBytesPerCharacter <= device.printf_buffer_bytes)
    return false;
  if (result.outcome == Outcome::Crash) return result.site == Site::Driver;
  return result.outcome == Outcome::WrongResult && result.mismatches.front().argument.empty() &&
         is_cut_short(*test.printed, ending.out);
}

}  // namespace

std::optional<std::string> first_excess(const std::vector<Demand>& demands) {
  for (const Demand& demand : demands) {
    if (demand.amount <= demand.limit) continue;
    return fmt::format("the case needs {} {}, and {} is {}", demand.amount, demand.what,
                       demand.limit_name, demand.limit);
  }
  return std::nullopt;
}

std::vector<Demand> demands_of(const KernelRun& test, const Capabilities& device) {
  std::vector<Demand> demands;
  add_launch_demands(test.launch, device, demands);
  add_argument_demands(test, device, demands);
  const size_t text = printed_bytes(test);
  demands.insert(demands.end(), {{"bytes of printf output", text, "CL_DEVICE_PRINTF_BUFFER_SIZE",
                                  device.printf_buffer_bytes},
                                 {"bytes of printf output", text, "the most that clhunt keeps",
                                  2 * process::CappedText::kKeptAtEachEnd}});
  return demands;
}

void excuse_exceeded_limit(Result& result, const KernelRun& test, const Ending& ending,
                           const Capabilities& device) {
  if (!is_failure(result.outcome) || !ending.enqueued) return;
  // The launch was still worth a try, since rusticl counts each local variable twice.
  std::optional<std::string> excess =
      first_excess({{"bytes of local memory", ending.enqueued->local_memory_bytes,
                     "CL_DEVICE_LOCAL_MEM_SIZE", device.local_memory_bytes}});
  if (!excess && may_be_full_printf_buffer(result, test, ending, device)) {
    excess = fmt::format("the output may not fit, as CL_DEVICE_PRINTF_BUFFER_SIZE is {}: {}",
                         device.printf_buffer_bytes, result.title);
  }
  if (excess) excuse_driver(result, Outcome::Unsupported, std::move(*excess));
}

}  // namespace clhunt::runner
