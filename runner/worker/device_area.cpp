#include "runner/worker/device_area.hpp"

#include <algorithm>

#include "testcase/opencl_constants.hpp"

namespace clhunt::runner::worker {
namespace {

constexpr size_t kLeastGuardSize = 1024;
constexpr cl_mem_flags kCopiedIn = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;

// Varies by place, so that no constant fill and no copy within the zone goes unseen.
Bytes guard_zone(size_t start, size_t size) {
  Bytes zone(size);
  for (size_t at = start; at < start + size; ++at)
    zone[at - start] = static_cast<uint8_t>(0xa5 + at * 7 + at / 256);
  return zone;
}

size_t alignment_of(const Session& session) {
  return query_number<cl_uint>(clGetDeviceInfo, session.device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
}

MemoryObject buffer_holding(const Session& session, Bytes& bytes) {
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

DeviceArea::DeviceArea(const Session& session, const protocol::Area& area, bool guard_zones)
    : session_(&session), size_(area.size), is_image_(area.is_image), wants_guards_(guard_zones) {
  if (is_image_) host_.reserve(size_);
}

void DeviceArea::fill(size_t offset, const Bytes& piece) {
  if (is_image_ || !is_in_pieces()) {
    host_.insert(host_.end(), piece.begin(), piece.end());
    return;
  }
  if (!whole_) create_buffer();
  write(whole_.get(), offset, piece);
}

MemoryObject DeviceArea::allocate(size_t guard_size) const {
  Bytes bytes = guard_zone(0, guard_size);
  const Bytes behind = guard_zone(guard_size + size_, guard_size);
  if (!is_in_pieces()) {
    bytes.insert(bytes.end(), host_.begin(), host_.end());
    bytes.insert(bytes.end(), behind.begin(), behind.end());
    return buffer_holding(*session_, bytes);
  }
  auto buffer =
      create<MemoryObject>("clCreateBuffer", clCreateBuffer, session_->context.get(),
                           cl_mem_flags{CL_MEM_READ_WRITE}, size_ + 2 * guard_size, nullptr);
  if (guard_size != 0) {
    write(buffer.get(), 0, bytes);
    write(buffer.get(), guard_size + size_, behind);
  }
  return buffer;
}

void DeviceArea::create_buffer() {
  const size_t guard_size = std::max(kLeastGuardSize, alignment_of(*session_));
  const auto largest =
      query_number<cl_ulong>(clGetDeviceInfo, session_->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  if (wants_guards_ && size_ + 2 * guard_size <= largest) {
    parent_ = allocate(guard_size);
    const cl_buffer_region region{guard_size, size_};
    whole_.reset(clCreateSubBuffer(parent_.get(), CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                                   &region, nullptr));
  }
  if (whole_) {
    guard_size_ = guard_size;
  } else {
    parent_.reset();
    whole_ = allocate(0);
  }
}

cl_mem DeviceArea::buffer(size_t offset, size_t size) {
  if (!whole_) create_buffer();
  if (size == size_) return whole_.get();
  MemoryObject& part = parts_[{offset, size}];
  if (part) return part.get();
  if (const size_t alignment = alignment_of(*session_); alignment != 0 && offset % alignment != 0) {
    throw CallError({"a view starts at byte " + std::to_string(offset) +
                         ", and CL_DEVICE_MEM_BASE_ADDR_ALIGN asks for a multiple of " +
                         std::to_string(alignment),
                     CL_SUCCESS,
                     protocol::Blame::DeviceLimit,
                     {}});
  }
  const cl_buffer_region region{guard_size_ + offset, size};
  part =
      create<MemoryObject>("clCreateSubBuffer", clCreateSubBuffer,
                           parent_ ? parent_.get() : whole_.get(), cl_mem_flags{CL_MEM_READ_WRITE},
                           cl_buffer_create_type{CL_BUFFER_CREATE_TYPE_REGION}, &region);
  return part.get();
}

cl_mem DeviceArea::image(const protocol::ImageData& image) {
  if (whole_) return whole_.get();
  const cl_image_format format{kChannelOrders.at(static_cast<size_t>(image.format.order)),
                               kChannelTypes.at(static_cast<size_t>(image.format.type))};
  cl_image_desc description = description_of(image);
  const bool over_buffer = image.kind == ImageKind::Image1dBuffer;
  if (over_buffer) {
    parent_ = buffer_holding(*session_, host_);
    description.buffer = parent_.get();
  }
  image_size_ = image.size;
  whole_ = create<MemoryObject>("clCreateImage", clCreateImage, session_->context.get(),
                                over_buffer ? cl_mem_flags{CL_MEM_READ_WRITE} : kCopiedIn, &format,
                                &description, over_buffer ? nullptr : host_.data());
  return whole_.get();
}

void DeviceArea::write(cl_mem buffer, size_t offset, const Bytes& bytes) const {
  check(clEnqueueWriteBuffer(session_->queue.get(), buffer, CL_TRUE, offset, bytes.size(),
                             bytes.data(), 0, nullptr, nullptr),
        "clEnqueueWriteBuffer");
}

Bytes DeviceArea::read(cl_mem buffer, size_t offset, size_t size) const {
  Bytes bytes(size);
  check(clEnqueueReadBuffer(session_->queue.get(), buffer, CL_TRUE, offset, size, bytes.data(), 0,
                            nullptr, nullptr),
        "clEnqueueReadBuffer");
  return bytes;
}

std::optional<int64_t> DeviceArea::find_stray_write() const {
  if (guard_size_ == 0) return std::nullopt;
  for (const size_t start : {size_t{0}, guard_size_ + size_}) {
    const Bytes zone = read(parent_.get(), start, guard_size_);
    const Bytes intact = guard_zone(start, guard_size_);
    const auto changed = std::ranges::mismatch(zone, intact).in1;
    if (changed != zone.end())
      return static_cast<int64_t>(start - guard_size_) + (changed - zone.begin());
  }
  return std::nullopt;
}

protocol::Memory DeviceArea::read_back() {
  protocol::Memory memory = {std::nullopt, find_stray_write()};
  const Bytes before = is_in_pieces() ? Bytes() : host_;
  if (is_image_) {
    const std::array<size_t, 3> origin = {};
    check(clEnqueueReadImage(session_->queue.get(), whole_.get(), CL_TRUE, origin.data(),
                             image_size_.data(), 0, 0, host_.data(), 0, nullptr, nullptr),
          "clEnqueueReadImage");
  }
  if (is_in_pieces()) return memory;
  if (Bytes after = fetch(0); after != before) memory.changed = std::move(after);
  return memory;
}

Bytes DeviceArea::fetch(size_t offset) const {
  const size_t size = std::min(protocol::kPieceBytes, size_ - offset);
  if (is_image_) return {host_.data() + offset, host_.data() + offset + size};
  // What went through one sub-buffer is sure to show in its parent, but not in a sibling.
  if (parent_ && !parts_.empty()) return read(parent_.get(), guard_size_ + offset, size);
  return read(whole_.get(), offset, size);
}

}  // namespace clhunt::runner::worker
