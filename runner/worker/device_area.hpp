#pragma once

#include <map>

#include "runner/worker/opencl.hpp"

namespace clhunt::runner::worker {

// One area of a launch on the device. A buffer lies between two guard zones, if it can.
class DeviceArea {
 public:
  DeviceArea(const Session& session, const protocol::Area& area, bool guard_zones);

  bool is_in_pieces() const { return size_ > protocol::kPieceBytes; }
  void fill(size_t offset, const Bytes& piece);

  // Each gives the same object whenever it is asked for the same thing.
  cl_mem buffer(size_t offset, size_t size);
  cl_mem image(const protocol::ImageData& image);

  // After the launch. An area in pieces is then fetched.
  protocol::Memory read_back();
  Bytes fetch(size_t offset) const;
  bool is_last_piece(size_t offset) const { return offset + protocol::kPieceBytes >= size_; }

 private:
  void create_buffer();
  MemoryObject allocate(size_t guard_size) const;
  void write(cl_mem buffer, size_t offset, const Bytes& bytes) const;
  Bytes read(cl_mem buffer, size_t offset, size_t size) const;
  std::optional<int64_t> find_stray_write() const;

  const Session* session_;
  size_t size_;
  bool is_image_;
  bool wants_guards_;
  Bytes host_;  // the contents, except of a buffer in pieces
  size_t guard_size_ = 0;
  std::array<size_t, 3> image_size_ = {};
  MemoryObject parent_;  // holds a buffer with its guard zones, or the pixels of a buffer image
  MemoryObject whole_;
  std::map<std::pair<size_t, size_t>, MemoryObject> parts_;  // by offset and size
};

using DeviceAreas = std::map<uint32_t, DeviceArea>;

}  // namespace clhunt::runner::worker
