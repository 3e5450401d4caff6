// A host-API program: threads that each repeat a list of OpenCL calls. docs/host-api.md has the
// language. The worker uses this header without linking the library.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace clhunt::api {

enum class Verb : uint8_t {
  Queue,
  Buffer,
  SubBuffer,
  Image,
  UserEvent,
  // Commands, which go into a queue.
  Write,
  Read,
  Fill,
  Copy,
  Kernel,
  Map,
  Unmap,
  Marker,
  Barrier,
  // The rest.
  Flush,
  Finish,
  Wait,
  Set,
  Release,
  Build,
  Churn,
  Context,
};

constexpr bool is_command(Verb verb) { return verb >= Verb::Write && verb <= Verb::Barrier; }
constexpr bool makes_memory(Verb verb) { return verb >= Verb::Buffer && verb <= Verb::Image; }

enum class Flag : uint8_t {
  OutOfOrder,
  Profiling,
  ReadOnly,
  WriteOnly,
  UseHostPtr,
  AllocHostPtr,
  CopyHostPtr,
  HostReadOnly,
  HostWriteOnly,
  HostNoAccess,
  ForRead,
  ForWrite,
  Invalidate,
  Blocking,
  Callback,
  Svm,
  FineGrained,
};

// Features of a device.
inline constexpr std::string_view kOutOfOrderQueues = "out-of-order-queues";
inline constexpr std::string_view kCoarseGrainedSvm = "coarse-grained-svm";
inline constexpr std::string_view kFineGrainedSvm = "fine-grained-svm";

// The most that a call moves or lends. A larger buffer is only ever touched in places.
inline constexpr size_t kLargestTransfer = size_t{64} << 20;
inline constexpr size_t kPixelBytes = 4;             // images are CL_RGBA, CL_UNSIGNED_INT8
inline constexpr size_t kSubBufferAlignment = 4096;  // the most that a known device asks for

// Objects go by name: q0 is a queue, b0 a buffer or image, e0 an event.
struct Call {
  Verb verb = Verb::Finish;
  std::string name;  // of what it makes; for a command, of its event
  std::string queue;
  std::string object;
  std::string source;              // what a copy or a kernel reads
  std::vector<std::string> after;  // the wait list; a set or a release is done in its callback
  std::vector<Flag> flags;
  size_t offset = 0;
  size_t size = 0;  // in bytes; of one row, where there are rows
  size_t source_offset = 0;
  size_t rows = 0;   // makes a transfer rectangular
  size_t pitch = 0;  // from one row of the object to the next
  size_t width = 0;  // of a fill's pattern
  size_t data = 0;   // chooses the bytes that are written
  int line = 0;
  // From with_completions: the thread's commands, by index, that are known to be complete once
  // this call returns, and were not before.
  std::vector<uint32_t> completes;

  bool has(Flag flag) const { return std::ranges::find(flags, flag) != flags.end(); }
  bool has_any(std::initializer_list<Flag> wanted) const {
    return std::ranges::find_first_of(flags, wanted) != flags.end();
  }
  size_t row_count() const { return std::max<size_t>(rows, 1); }
  size_t bytes() const { return size * row_count(); }
};

struct Thread {
  size_t copies = 1;
  std::vector<Call> calls;

  // Such a thread goes on for as long as the others do.
  bool only_churns() const {
    return std::ranges::all_of(calls, [](const Call& call) { return call.verb == Verb::Churn; });
  }
};

struct HostProgram {
  size_t repeat = 1;        // rounds of each thread over its calls
  size_t delays = 0;        // the seed of the pauses between calls; 0 for none
  bool sequential = false;  // each thread ends before the next one starts
  std::vector<Call> shared;
  std::vector<Thread> threads;

  // The threads that call the driver at the same time.
  size_t concurrency() const {
    size_t count = 0;
    for (const Thread& thread : threads) count += thread.only_churns() ? 0 : thread.copies;
    return sequential ? std::min<size_t>(count, 1) : count;
  }
};

// Calls `visit` with each call of a program, const or not.
template <typename AnyProgram, typename Visit>
void for_each_call(AnyProgram& program, const Visit& visit) {
  for (auto& call : program.shared) visit(call);
  for (auto& thread : program.threads) {
    for (auto& call : thread.calls) visit(call);
  }
}

inline bool has_large_buffer(const HostProgram& program) {
  bool found = false;
  for_each_call(program, [&](const Call& call) { found |= call.bytes() > kLargestTransfer; });
  return found;
}

// The one kernel. Its work-items touch single bytes, so that no size or offset is misaligned.
inline constexpr std::string_view kKernelSource =
    "kernel void mix_bytes(global uchar* to, uint to_at, global const uchar* from, uint from_at,\n"
    "                      uint data) {\n"
    "  uint i = get_global_id(0);\n"
    "  to[to_at + i] = (uchar)(from[from_at + i] * 3u + data + i);\n"
    "}\n";

}  // namespace clhunt::api
