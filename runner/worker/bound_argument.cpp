#include "runner/worker/bound_argument.hpp"

#include <algorithm>
#include <cstring>

#include "runner/worker/image_formats.hpp"

namespace clhunt::runner::worker {
namespace {

constexpr size_t kLeastGuardSize = 1024;
constexpr cl_mem_flags kCopiedIn = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;

// Varies by place, so that no constant fill and no copy within the zone goes unseen.
uint8_t guard_byte(size_t offset) { return static_cast<uint8_t>(0xa5 + offset * 7 + offset / 256); }

// The contents between two guard zones.
Bytes spelled_out(const protocol::Contents& contents, size_t guard_size = 0) {
  Bytes whole(contents.size + 2 * guard_size);
  uint8_t* start = whole.data() + guard_size;
  std::ranges::copy(contents.period, start);
  for (size_t filled = contents.period.size(); filled < contents.size; filled *= 2)
    std::copy_n(start, std::min(filled, contents.size - filled), start + filled);
  for (const size_t zone : {size_t{0}, guard_size + contents.size}) {
    for (size_t offset = zone; offset < zone + guard_size; ++offset)
      whole[offset] = guard_byte(offset);
  }
  return whole;
}

std::optional<Bytes> if_changed(const protocol::Contents& before, Bytes after) {
  const size_t period = before.period.size();
  const bool same = std::memcmp(after.data(), before.period.data(), period) == 0 &&
                    std::memcmp(after.data(), after.data() + period, after.size() - period) == 0;
  if (same) return std::nullopt;
  return after;
}

MemoryObject buffer_holding(const Session& session, Bytes bytes) {
  return create<MemoryObject>("clCreateBuffer", clCreateBuffer, session.context.get(), kCopiedIn,
                              bytes.size(), bytes.data());
}

cl_image_desc description_of(const protocol::ImageData& image) {
  cl_image_desc description{};
  description.image_type = kImageKinds.at(static_cast<size_t>(image.kind));
  description.image_width = image.size[0];
  switch (image.kind) {
    case ImageKind::Image1d:
    case ImageKind::Image1dBuffer: break;
    case ImageKind::Image1dArray: description.image_array_size = image.size[1]; break;
    case ImageKind::Image2d: description.image_height = image.size[1]; break;
    case ImageKind::Image2dArray:
      description.image_height = image.size[1];
      description.image_array_size = image.size[2];
      break;
    case ImageKind::Image3d:
      description.image_height = image.size[1];
      description.image_depth = image.size[2];
      break;
  }
  return description;
}

}  // namespace

BoundArgument::BoundArgument(const Session& session, const protocol::ArgumentData& data,
                             bool guard_zones)
    : session_(&session), data_(&data) {
  if (const auto* buffer = std::get_if<protocol::BufferData>(&data)) {
    if (buffer->contents.size > 0) create_buffer(buffer->contents, guard_zones);
  } else if (const auto* image = std::get_if<protocol::ImageData>(&data)) {
    create_image(*image);
  } else if (const auto* sampler = std::get_if<SamplerArg>(&data)) {
    const cl_filter_mode filter =
        sampler->filter == Filter::Linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST;
    sampler_ =
        create<Sampler>("clCreateSampler", clCreateSampler, session.context.get(),
                        static_cast<cl_bool>(sampler->normalized),
                        kAddressingModes.at(static_cast<size_t>(sampler->addressing)), filter);
  }
}

void BoundArgument::create_buffer(const protocol::Contents& contents, bool guard_zones) {
  const size_t alignment =
      query_number<cl_uint>(clGetDeviceInfo, session_->device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
  const size_t guard_size = std::max(kLeastGuardSize, alignment);
  const auto largest =
      query_number<cl_ulong>(clGetDeviceInfo, session_->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  if (guard_zones && contents.size + 2 * guard_size <= largest) {
    parent_ = buffer_holding(*session_, spelled_out(contents, guard_size));
    const cl_buffer_region region{guard_size, contents.size};
    memory_.reset(clCreateSubBuffer(parent_.get(), CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                                    &region, nullptr));
  }
  if (memory_) {
    guard_size_ = guard_size;
  } else {
    memory_ = buffer_holding(*session_, spelled_out(contents));
  }
}

void BoundArgument::create_image(const protocol::ImageData& image) {
  const cl_image_format format{kChannelOrders.at(static_cast<size_t>(image.format.order)),
                               kChannelTypes.at(static_cast<size_t>(image.format.type))};
  cl_image_desc description = description_of(image);
  Bytes pixels = spelled_out(image.contents);
  const bool over_buffer = image.kind == ImageKind::Image1dBuffer;
  if (over_buffer) {
    parent_ = buffer_holding(*session_, pixels);
    description.buffer = parent_.get();
  }
  memory_ = create<MemoryObject>("clCreateImage", clCreateImage, session_->context.get(),
                                 over_buffer ? cl_mem_flags{CL_MEM_READ_WRITE} : kCopiedIn, &format,
                                 &description, over_buffer ? nullptr : pixels.data());
}

void BoundArgument::set_on(cl_kernel kernel, cl_uint index) const {
  cl_mem memory = memory_.get();
  cl_sampler sampler = sampler_.get();
  cl_int code = CL_SUCCESS;
  if (const auto* value = std::get_if<protocol::ValueData>(data_)) {
    code = clSetKernelArg(kernel, index, value->bytes.size(), value->bytes.data());
  } else if (const auto* local = std::get_if<protocol::LocalData>(data_)) {
    code = clSetKernelArg(kernel, index, local->size, nullptr);
  } else if (sampler != nullptr) {
    code = clSetKernelArg(kernel, index, sizeof(cl_sampler), static_cast<const void*>(&sampler));
  } else {
    code = clSetKernelArg(kernel, index, sizeof(cl_mem), static_cast<const void*>(&memory));
  }
  check(code, "clSetKernelArg");
}

Bytes BoundArgument::read_buffer(cl_mem buffer, size_t size) const {
  Bytes bytes(size);
  check(clEnqueueReadBuffer(session_->queue.get(), buffer, CL_TRUE, 0, size, bytes.data(), 0,
                            nullptr, nullptr),
        "clEnqueueReadBuffer");
  return bytes;
}

std::optional<int64_t> BoundArgument::find_stray_write(size_t size) const {
  if (guard_size_ == 0) return std::nullopt;
  const Bytes whole = read_buffer(parent_.get(), size + 2 * guard_size_);
  for (const size_t zone : {size_t{0}, guard_size_ + size}) {
    for (size_t offset = zone; offset < zone + guard_size_; ++offset) {
      if (whole[offset] != guard_byte(offset)) return static_cast<int64_t>(offset - guard_size_);
    }
  }
  return std::nullopt;
}

protocol::Memory BoundArgument::read_back() const {
  if (!memory_) return {};
  if (const auto* buffer = std::get_if<protocol::BufferData>(data_)) {
    const protocol::Contents& before = buffer->contents;
    const std::optional<int64_t> stray_write = find_stray_write(before.size);
    return {if_changed(before, read_buffer(memory_.get(), before.size)), stray_write};
  }
  const auto& image = std::get<protocol::ImageData>(*data_);
  const std::array<size_t, 3> origin = {};
  Bytes pixels(image.contents.size);
  check(clEnqueueReadImage(session_->queue.get(), memory_.get(), CL_TRUE, origin.data(),
                           image.size.data(), 0, 0, pixels.data(), 0, nullptr, nullptr),
        "clEnqueueReadImage");
  return {if_changed(image.contents, std::move(pixels)), std::nullopt};
}

}  // namespace clhunt::runner::worker
