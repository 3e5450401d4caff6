// Follows buffers, images and samplers, and the commands that may write memory.
#include <algorithm>
#include <tuple>

#include "capture/layer/objects.hpp"
#include "capture/layer/waiting.hpp"
#include "testcase/opencl_constants.hpp"

namespace clhunt::capture::layer {
namespace {

template <typename Enum, typename Constants>
std::optional<Enum> enum_for(const Constants& constants, typename Constants::value_type constant) {
  const auto found = std::ranges::find(constants, constant);
  if (found == constants.end()) return std::nullopt;
  return static_cast<Enum>(found - constants.begin());
}

void describe_image(Memory& memory, ImageKind kind) {
  const auto number = [&](cl_image_info name) {
    return std::max<size_t>(query<size_t>(next.clGetImageInfo, memory.handle, name), 1);
  };
  const auto format = query<cl_image_format>(next.clGetImageInfo, memory.handle, CL_IMAGE_FORMAT);
  const auto order = enum_for<ChannelOrder>(kChannelOrders, format.image_channel_order);
  const auto type = enum_for<ChannelType>(kChannelTypes, format.image_channel_data_type);
  memory.shape = protocol::Gap::ImageFormat;
  if (!order || !type) return;

  std::array<size_t, 3> size = {number(CL_IMAGE_WIDTH), number(CL_IMAGE_HEIGHT), 1};
  if (kind == ImageKind::Image3d) size[2] = number(CL_IMAGE_DEPTH);
  if (kind == ImageKind::Image1dArray) size[1] = number(CL_IMAGE_ARRAY_SIZE);
  if (kind == ImageKind::Image2dArray) size[2] = number(CL_IMAGE_ARRAY_SIZE);
  memory.shape = protocol::Image{kind, {*order, *type}, size};
  memory.size = size[0] * size[1] * size[2] * number(CL_IMAGE_ELEMENT_SIZE);
}

void add_memory(cl_mem handle, bool is_shared) {
  const auto flags = query<cl_mem_flags>(next.clGetMemObjectInfo, handle, CL_MEM_FLAGS);
  const auto type = query<cl_mem_object_type>(next.clGetMemObjectInfo, handle, CL_MEM_TYPE);
  auto* const parent = query<cl_mem>(next.clGetMemObjectInfo, handle, CL_MEM_ASSOCIATED_MEMOBJECT);
  const auto memory = std::make_shared<Memory>(
      Memory{.handle = handle,
             .size = query<size_t>(next.clGetMemObjectInfo, handle, CL_MEM_SIZE),
             .host_can_read = (flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY)) == 0,
             .is_read_only = (flags & CL_MEM_READ_ONLY) != 0,
             .shape = protocol::Buffer{}});
  if (const auto kind = enum_for<ImageKind>(kImageKinds, type)) describe_image(*memory, *kind);
  if (type == CL_MEM_OBJECT_PIPE) memory->shape = protocol::Gap::Pipe;
  const auto offset = query<size_t>(next.clGetMemObjectInfo, handle, CL_MEM_OFFSET);

  const std::scoped_lock lock(objects().mutex);
  if (const std::shared_ptr<Memory> whole = objects().memories.find(parent)) {
    memory->storage = whole->storage;
    memory->offset = whole->offset + offset;
    memory->host_can_read &= whole->host_can_read;
  } else {
    memory->storage = std::make_shared<Storage>(
        Storage{is_shared || parent != nullptr || (flags & CL_MEM_USE_HOST_PTR) != 0});
  }
  objects().memories.add(handle, memory);
}

// Objects with properties may be another API's, as those of OpenGL and EGL are.
template <bool IsShared, auto Entry>
void hook_creation(cl_icd_dispatch& table) {
  table.*Entry = [](auto... arguments) {
    cl_mem made = (next.*Entry)(arguments...);
    if (made != nullptr) record([&] { add_memory(made, IsShared); });
    return made;
  };
}

template <auto Entry>
void hook_sampler(cl_icd_dispatch& table) {
  table.*Entry = [](auto... arguments) {
    cl_sampler made = (next.*Entry)(arguments...);
    if (made == nullptr) return made;
    record([&] {
      const auto ask_for = [&](cl_sampler_info name) {
        return query<cl_uint>(next.clGetSamplerInfo, made, name);
      };
      const auto sampler = std::make_shared<SamplerArg>(SamplerArg{
          ask_for(CL_SAMPLER_NORMALIZED_COORDS) != 0,
          enum_for<Addressing>(kAddressingModes, ask_for(CL_SAMPLER_ADDRESSING_MODE)).value(),
          ask_for(CL_SAMPLER_FILTER_MODE) == CL_FILTER_LINEAR ? Filter::Linear : Filter::Nearest});
      locked([&] { objects().samplers.add(made, sampler); });
    });
    return made;
  };
}

void note_write(cl_command_queue queue, cl_mem handle, bool is_mapped) {
  record([&] {
    const std::scoped_lock lock(objects().mutex);
    const std::shared_ptr<Memory> memory = objects().memories.find(handle);
    if (!memory) return;
    memory->storage->note_write(queue);
    memory->storage->changes_unseen |= is_mapped;
  });
}

// The write counts before and after the call, since another thread may copy the memory meanwhile.
template <size_t Written, auto Entry>
void hook_write(cl_icd_dispatch& table) {
  table.*Entry = [](cl_command_queue queue, auto... rest) {
    cl_mem written = std::get<Written>(std::tuple(rest...));
    note_write(queue, written, false);
    const cl_int code = (next.*Entry)(queue, rest...);
    note_write(queue, written, false);
    return code;
  };
}

template <auto Entry>
void hook_map(cl_icd_dispatch& table) {
  table.*Entry = [](cl_command_queue queue, cl_mem memory, cl_bool blocks, cl_map_flags flags,
                    auto... rest) {
    if (flags != CL_MAP_READ) note_write(queue, memory, true);
    void* mapped = (next.*Entry)(queue, memory, blocks, flags, rest...);
    settle();
    return mapped;
  };
}

// The loader never sees the calls of an extension's functions.
void note_extension(const char* name, const void* function) {
  if (name == nullptr || function == nullptr) return;
  record([wanted = std::string_view(name)] {
    if (wanted.starts_with("clEnqueue")) locked([] { objects().has_unseen_commands = true; });
    if (wanted == "clCommandNDRangeKernelKHR") tell(protocol::UsesCommandBuffers{});
  });
}

void hook_unseen_commands(cl_icd_dispatch& table) {
  table.clGetExtensionFunctionAddress = [](const char* name) {
    void* function = next.clGetExtensionFunctionAddress(name);
    note_extension(name, function);
    return function;
  };
  table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
    void* function = next.clGetExtensionFunctionAddressForPlatform(platform, name);
    note_extension(name, function);
    return function;
  };
  table.clEnqueueNativeKernel = [](auto... arguments) {
    locked([] { objects().has_unseen_commands = true; });
    return next.clEnqueueNativeKernel(arguments...);
  };
}

}  // namespace

void hook_memory(cl_icd_dispatch& table) {
  using Table = cl_icd_dispatch;
  hook_creation<false, &Table::clCreateBuffer>(table);
  hook_creation<false, &Table::clCreateSubBuffer>(table);
  hook_creation<false, &Table::clCreateImage>(table);
  hook_creation<false, &Table::clCreateImage2D>(table);
  hook_creation<false, &Table::clCreateImage3D>(table);
  hook_creation<false, &Table::clCreatePipe>(table);
  hook_creation<true, &Table::clCreateBufferWithProperties>(table);
  hook_creation<true, &Table::clCreateImageWithProperties>(table);
  hook_creation<true, &Table::clCreateFromGLBuffer>(table);
  hook_creation<true, &Table::clCreateFromGLTexture>(table);
  hook_creation<true, &Table::clCreateFromGLTexture2D>(table);
  hook_creation<true, &Table::clCreateFromGLTexture3D>(table);
  hook_creation<true, &Table::clCreateFromGLRenderbuffer>(table);
  hook_creation<true, &Table::clCreateFromEGLImageKHR>(table);
  hook_counting<&Objects::memories, &Table::clRetainMemObject, 1>(table);
  table.clReleaseMemObject = [](cl_mem memory) {
    settle();  // the program may be about to free the host memory behind it
    record([&] { locked([&] { objects().memories.count(memory, -1); }); });
    return next.clReleaseMemObject(memory);
  };

  hook_sampler<&Table::clCreateSampler>(table);
  hook_sampler<&Table::clCreateSamplerWithProperties>(table);
  hook_counting<&Objects::samplers, &Table::clRetainSampler, 1>(table);
  hook_counting<&Objects::samplers, &Table::clReleaseSampler, -1>(table);

  hook_write<0, &Table::clEnqueueWriteBuffer>(table);
  hook_write<0, &Table::clEnqueueWriteBufferRect>(table);
  hook_write<0, &Table::clEnqueueWriteImage>(table);
  hook_write<0, &Table::clEnqueueFillBuffer>(table);
  hook_write<0, &Table::clEnqueueFillImage>(table);
  hook_write<1, &Table::clEnqueueCopyBuffer>(table);
  hook_write<1, &Table::clEnqueueCopyBufferRect>(table);
  hook_write<1, &Table::clEnqueueCopyImage>(table);
  hook_write<1, &Table::clEnqueueCopyImageToBuffer>(table);
  hook_write<1, &Table::clEnqueueCopyBufferToImage>(table);
  hook_map<&Table::clEnqueueMapBuffer>(table);
  hook_map<&Table::clEnqueueMapImage>(table);
  hook_unseen_commands(table);
}

}  // namespace clhunt::capture::layer
