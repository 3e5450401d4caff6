// What the layer knows about the program's OpenCL objects. It holds no reference to any of them.
#pragma once

#include <map>
#include <mutex>
#include <unordered_map>

#include "capture/layer/driver.hpp"
#include "capture/layer/link.hpp"

namespace clhunt::capture::layer {

// The bytes behind a buffer, its sub-buffers and the images over it.
struct Storage {
  bool changes_unseen = false;  // the host has a pointer to it, or another API shares it
  uint64_t version = 0;         // rises with each command that may write it
  cl_command_queue writer = nullptr;
  bool has_other_writers = false;

  void note_write(cl_command_queue queue) {
    ++version;
    has_other_writers |= writer != nullptr && writer != queue;
    writer = queue;
  }
  // Whether a read on this queue comes after each earlier write, and before each later one.
  bool is_ordered_on(const Queue& queue) const {
    return writer == nullptr || (writer == queue.handle && queue.in_order && !has_other_writers);
  }
};

struct Memory {
  cl_mem handle = nullptr;
  std::shared_ptr<Storage> storage;
  size_t offset = 0;  // in the storage
  size_t size = 0;
  bool host_can_read = true;
  bool is_read_only = false;
  protocol::Passed shape;  // a Buffer or Image without contents, or a Gap
  std::shared_ptr<Copy> last_copy;
};

struct Program {
  std::optional<std::string> source;
  bool is_module = false;  // the source is SPIR-V
  protocol::ProgramId latest = protocol::ProgramId::None;
  std::map<cl_device_id, protocol::ProgramId> by_device;
  // For each kernel that was created; null until it is launched.
  std::map<std::pair<protocol::ProgramId, std::string>, std::shared_ptr<protocol::Plan>> plans;
};

struct Setting {
  protocol::Passed passed = protocol::Gap::Unset;
  std::weak_ptr<Memory> memory;
};

struct Kernel {
  std::shared_ptr<Program> program;
  std::string name;
  std::vector<Setting> settings;
  bool reaches_svm = false;
};

// Counts the program's own references, since a driver gives a handle out again after the last.
template <typename Handle, typename Known>
class Registry {
 public:
  void add(Handle handle, const std::shared_ptr<Known>& known) {
    entries_[handle] = {known, known, 1};
  }
  std::shared_ptr<Known> find(Handle handle) const {
    const auto found = entries_.find(handle);
    return found == entries_.end() ? nullptr : found->second.known.lock();
  }
  // A program that was released lives on in its kernels, and can be had from them again.
  void count(Handle handle, int change) {
    const auto found = entries_.find(handle);
    if (found == entries_.end()) return;
    Entry& entry = found->second;
    entry.references += change;
    entry.owner = entry.references > 0 ? entry.known.lock() : nullptr;
    if (entry.known.expired()) entries_.erase(found);
  }

 private:
  struct Entry {
    std::weak_ptr<Known> known;
    std::shared_ptr<Known> owner;
    int references = 0;
  };
  std::unordered_map<Handle, Entry> entries_;
};

struct KnownDevice {
  protocol::DeviceId id = protocol::DeviceId::None;
  bool flush_runs_commands = false;
};

struct Objects {
  std::mutex mutex;  // for all that is here; never held across a call to the driver or to clhunt
  Registry<cl_mem, Memory> memories;
  Registry<cl_sampler, SamplerArg> samplers;
  Registry<cl_program, Program> programs;
  Registry<cl_kernel, Kernel> kernels;
  std::map<cl_device_id, KnownDevice> devices;
  bool has_unseen_commands = false;  // native kernels, or those of an extension
};

inline Objects& objects() {
  static auto* const all = new Objects;
  return *all;
}

template <typename Work>
auto locked(const Work& work) {
  const std::scoped_lock lock(objects().mutex);
  return work();
}

// Describes it to clhunt the first time.
KnownDevice known_device(cl_device_id device);

// As `guarded`, and only while clhunt listens.
template <typename Work>
void record(const Work& work) {
  if (is_recording()) guarded(std::cref(work));
}

template <auto Known, auto Entry, int Change>
void hook_counting(cl_icd_dispatch& table) {
  table.*Entry = [](auto handle) {
    record([&] { locked([&] { (objects().*Known).count(handle, Change); }); });
    return (next.*Entry)(handle);
  };
}

}  // namespace clhunt::capture::layer
