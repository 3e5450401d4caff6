#include <algorithm>

#include "capture/layer/regions.hpp"

namespace clhunt::capture::layer {
namespace {

// Copies are kept for the next launch while they take no more than this.
constexpr size_t kMostKeptBytes = size_t{1} << 30;

// The caller holds the objects' mutex.
std::shared_ptr<Copy> room_for(Memory& memory) {
  if (memory.last_copy.use_count() != 1) memory.last_copy = std::make_shared<Copy>(memory.size);
  memory.last_copy->version.reset();
  return Copy::bytes_in_all > kMostKeptBytes ? std::move(memory.last_copy) : memory.last_copy;
}

}  // namespace

void Reading::start(const Queue& queue, std::vector<Region> regions, WaitList after) {
  queue_ = queue;
  events_.reserve(2 * regions.size());
  locked([&] {
    for (Region& region : regions) {
      Memory& memory = *region.memory;
      const Storage& storage = *memory.storage;
      const bool is_followed =
          !storage.changes_unseen && !objects().has_unseen_commands && storage.is_ordered_on(queue);
      const bool is_current =
          is_followed && memory.last_copy && memory.last_copy->version == storage.version;
      copies_.push_back(is_current ? memory.last_copy : room_for(memory));
      reads_.push_back({std::move(region), storage.version, !is_current, is_followed});
    }
  });
  for (size_t at = 0; at < reads_.size(); ++at) {
    if (reads_[at].is_needed &&
        enqueue(*reads_[at].region.memory, *copies_[at], after) != CL_SUCCESS)
      return;
  }
  are_all_enqueued_ = true;
}

cl_int Reading::enqueue(const Memory& memory, Copy& copy, WaitList after) {
  constexpr std::array<size_t, 3> kOrigin = {0, 0, 0};
  const auto* image = std::get_if<protocol::Image>(&memory.shape);
  cl_event event = nullptr;
  const auto kept = [&](cl_int code) {
    if (code == CL_SUCCESS) events_.emplace_back(event);
    return code;
  };
  if (memory.host_can_read) {
    return kept(image != nullptr
                    ? next.clEnqueueReadImage(queue_.handle, memory.handle, CL_FALSE,
                                              kOrigin.data(), image->size.data(), 0, 0, copy.data(),
                                              after.count, after.events, &event)
                    : next.clEnqueueReadBuffer(queue_.handle, memory.handle, CL_FALSE, 0,
                                               memory.size, copy.data(), after.count, after.events,
                                               &event));
  }
  cl_int code = CL_SUCCESS;
  cl_mem between =
      next.clCreateBuffer(queue_.context, CL_MEM_READ_WRITE, memory.size, nullptr, &code);
  if (code != CL_SUCCESS) return code;
  go_betweens_.emplace_back(between);
  code = kept(image != nullptr
                  ? next.clEnqueueCopyImageToBuffer(queue_.handle, memory.handle, between,
                                                    kOrigin.data(), image->size.data(), 0,
                                                    after.count, after.events, &event)
                  : next.clEnqueueCopyBuffer(queue_.handle, memory.handle, between, 0, 0,
                                             memory.size, after.count, after.events, &event));
  if (code != CL_SUCCESS) return code;
  cl_event copied = event;
  return kept(next.clEnqueueReadBuffer(queue_.handle, between, CL_FALSE, 0, memory.size,
                                       copy.data(), 1, &copied, &event));
}

bool Reading::is_done() const {
  return std::ranges::all_of(events_, [](const auto& each) { return status_of(each) <= 0; });
}

std::optional<std::vector<protocol::Output>> Reading::finish() {
  const auto has_failed = [](const auto& each) { return status_of(each) != CL_COMPLETE; };
  if (!are_all_enqueued_ || std::ranges::any_of(events_, has_failed)) return std::nullopt;
  std::vector<protocol::Output> contents;
  for (size_t at = 0; at < reads_.size(); ++at) {
    const Read& read = reads_[at];
    Copy& copy = *copies_[at];
    const std::string_view bytes = copy.bytes();
    if (read.is_needed) copy.digest = digest_of(bytes);
    if (read.is_needed && read.stays_valid) locked([&] { copy.version = read.version; });
    contents.push_back({read.region.position, {copy.digest, bytes.size()}});
    if (bytes.size() <= protocol::kLargestInlineBlock)
      contents.back().contents.bytes.assign(bytes.begin(), bytes.end());
  }
  return contents;
}

bool Reading::may_be_overtaken() const {
  const std::scoped_lock lock(objects().mutex);
  return std::ranges::any_of(reads_, [this](const Read& read) {
    const Storage& storage = *read.region.memory->storage;
    return storage.version != read.version && !storage.is_ordered_on(queue_);
  });
}

}  // namespace clhunt::capture::layer
