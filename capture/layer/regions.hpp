// The memory that one launch can reach, and how it is copied.
#pragma once

#include "capture/layer/objects.hpp"

namespace clhunt::capture::layer {

// A buffer or image that must be copied.
struct Region {
  uint32_t position = 0;  // of its argument
  std::shared_ptr<Memory> memory;
  bool is_written = false;  // also by way of an argument that it covers
};

// Fills in the launch's arguments, without their contents. The caller holds the objects' mutex.
std::vector<Region> find_regions(const Kernel& kernel, const protocol::Plan& plan,
                                 protocol::Launch& launch);

// Reads that are enqueued on the program's own queue, so that they see what its kernel sees. It
// must live until is_done().
class Reading {
 public:
  // Never blocks. What has not changed since it was last copied is not read again.
  void start(const Queue& queue, std::vector<Region> regions, WaitList after);
  bool is_done() const;
  // The contents of the regions, in their order. Nothing if a read has failed.
  std::optional<std::vector<protocol::Output>> finish();
  // Whether a command that was enqueued after the reads may have run before them.
  bool may_be_overtaken() const;
  std::span<const std::shared_ptr<Copy>> copies() const { return copies_; }

 private:
  struct Read {
    Region region;
    uint64_t version = 0;
    bool is_needed = true;
    bool stays_valid = false;  // for as long as the version stands
  };

  cl_int enqueue(const Memory& memory, Copy& copy, WaitList after);

  Queue queue_;
  std::vector<Read> reads_;
  std::vector<std::shared_ptr<Copy>> copies_;
  std::vector<Owned<cl_event>> events_;
  std::vector<Owned<cl_mem>> go_betweens_;
  bool are_all_enqueued_ = false;
};

}  // namespace clhunt::capture::layer
