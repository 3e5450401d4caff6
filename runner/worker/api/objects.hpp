// The queues, buffers and images of a host-API program, each buffer with what it must hold.
#pragma once

#include <map>

#include "runner/worker/api/callbacks.hpp"
#include "testcase/api/program.hpp"

namespace clhunt::runner::worker {

// What all threads of a run use. One with a context of its own has another session.
struct Stage {
  const Session* session;
  HostMemory& memory;
  Callbacks& callbacks;
  bool guarded = true;
  uint32_t callback_patience_ms = 0;
};

struct ShadowedMemory {
  MemoryObject handle;
  bool is_image = false;
  std::shared_ptr<uint8_t> storage;  // which a sub-buffer shares with its parent
  uint8_t* shadow = nullptr;         // its bytes, once all commands so far are complete
  const api::Call* map = nullptr;
  uint8_t* mapped = nullptr;
  std::shared_ptr<uint8_t> svm;  // in place of the handle
};

class Objects {
 public:
  // Names that are not found here are looked up in `shared`.
  Objects(const Stage& stage, Objects* shared) : stage_(stage), shared_(shared) {}

  // For a call that makes a queue, a buffer, a sub-buffer or an image.
  void create(const api::Call& call, size_t data);
  cl_command_queue queue(const std::string& name) const;
  ShadowedMemory& memory(const std::string& name);
  void release(const std::string& name) { memories_.erase(name); }

 private:
  ShadowedMemory make_storage(const api::Call& call, size_t data) const;
  std::shared_ptr<uint8_t> allocate_svm(const api::Call& call) const;
  ShadowedMemory make_sub_buffer(const api::Call& call);

  const Stage& stage_;
  Objects* shared_;
  std::map<std::string, Queue> queues_;
  std::map<std::string, ShadowedMemory> memories_;
};

void write_pattern(std::span<uint8_t> bytes, size_t data);

}  // namespace clhunt::runner::worker
