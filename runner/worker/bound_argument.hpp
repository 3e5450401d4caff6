#pragma once

#include <array>

#include "runner/worker/opencl.hpp"

namespace clhunt::runner::worker {

// One argument of one launch, with the device objects that it needs.
class BoundArgument {
 public:
  BoundArgument(const Session& session, const protocol::ArgumentData& data, bool guard_zones);

  void set_on(cl_kernel kernel, cl_uint index) const;
  protocol::Memory read_back() const;

 private:
  void create_buffer(const protocol::Contents& contents, bool guard_zones);
  void create_image(const protocol::ImageData& image);
  Bytes read_buffer(cl_mem buffer, size_t size) const;
  std::optional<int64_t> find_stray_write(size_t size) const;

  const Session* session_;
  const protocol::ArgumentData* data_;
  size_t guard_size_ = 0;
  MemoryObject parent_;  // holds a buffer with its guard zones, or the pixels of a buffer image
  MemoryObject memory_;
  Sampler sampler_;
};

}  // namespace clhunt::runner::worker
