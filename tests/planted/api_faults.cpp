// Planted faults of the host API, after four public bug reports. Each is rare, most depend on
// timing, and each does its harm silently unless something checks.
#include "tests/planted/api_faults.hpp"

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <random>
#include <utility>

namespace clhunt::planted {
namespace {

constexpr size_t kLargeRead = 4'000'000;
constexpr size_t kForeignAllocation = 16384;

cl_icd_dispatch sound;
unsigned rarity = 1;
std::atomic<int> blocking_reads = 0;
// What the calling thread has done lately.
thread_local bool invalidated = false;
thread_local bool set_callback = false;
thread_local const void* unfinished_write = nullptr;
thread_local const void* launched_write = nullptr;
thread_local const void* finished_write = nullptr;

bool strikes() {
  thread_local std::minstd_rand random(std::random_device{}());
  return random() % rarity == 0;
}

void scribble(const void* memory, size_t offset) {
  volatile auto* byte = static_cast<volatile unsigned char*>(const_cast<void*>(memory)) + offset;
  *byte = *byte + 1;
}

bool uses_host_ptr(cl_mem buffer) {
  cl_mem_flags flags = 0;
  sound.clGetMemObjectInfo(buffer, CL_MEM_FLAGS, sizeof flags, &flags, nullptr);
  return (flags & CL_MEM_USE_HOST_PTR) != 0;
}

bool is_pending(cl_event event) {
  cl_int status = CL_COMPLETE;
  sound.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  return status != CL_COMPLETE;
}

// A map that has to wait overruns a block of the driver's own by one byte.
void plant_map_callbacks(cl_icd_dispatch& table) {
  table.clSetEventCallback = [](auto event, auto status, auto function, auto user) {
    set_callback = true;
    return sound.clSetEventCallback(event, status, function, user);
  };
  table.clEnqueueMapBuffer = [](auto queue, auto buffer, auto blocking, auto flags, auto offset,
                                auto size, auto count, auto after, auto event, auto error) {
    invalidated |= (flags & CL_MAP_WRITE_INVALIDATE_REGION) != 0;
    if (!blocking && count > 0 && std::exchange(set_callback, false) &&
        std::exchange(invalidated, false) && uses_host_ptr(buffer) && is_pending(after[0]) &&
        strikes()) {
      void* volatile record = std::malloc(20);
      scribble(record, 20);
      std::free(record);
    }
    return sound.clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, count, after,
                                    event, error);
  };
}

// A buffer that is created during another thread's blocking read frees a block twice.
void plant_threaded_create(cl_icd_dispatch& table) {
  table.clEnqueueReadBuffer = [](auto queue, auto buffer, auto blocking, auto... rest) {
    blocking_reads += blocking ? 1 : 0;
    const cl_int code = sound.clEnqueueReadBuffer(queue, buffer, blocking, rest...);
    blocking_reads -= blocking ? 1 : 0;
    return code;
  };
  table.clCreateBuffer = [](auto context, auto flags, auto... rest) {
    if ((flags & CL_MEM_COPY_HOST_PTR) != 0 && blocking_reads > 0 && strikes()) {
      void* volatile staging = std::malloc(200);
      std::free(staging);
      std::free(staging);
    }
    return sound.clCreateBuffer(context, flags, rest...);
  };
}

// After a non-blocking write, a kernel and clFinish, the next write touches the old source.
void plant_async_write(cl_icd_dispatch& table) {
  table.clEnqueueWriteBuffer = [](auto queue, auto buffer, auto blocking, auto offset, auto size,
                                  auto source, auto... rest) {
    if (const void* old = std::exchange(finished_write, nullptr); old != nullptr && strikes())
      scribble(old, 0);
    unfinished_write = blocking ? nullptr : source;
    return sound.clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, source, rest...);
  };
  table.clEnqueueNDRangeKernel = [](auto queue, auto... rest) {
    launched_write = std::exchange(unfinished_write, nullptr);
    return sound.clEnqueueNDRangeKernel(queue, rest...);
  };
  table.clFinish = [](auto queue) {
    if (launched_write != nullptr) finished_write = std::exchange(launched_write, nullptr);
    return sound.clFinish(queue);
  };
}

size_t heap_in_use() {
  const struct mallinfo2 heap = ::mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

// A large blocking read overruns its destination if the heap has changed much meanwhile.
void plant_read_churn(cl_icd_dispatch& table) {
  table.clEnqueueReadBuffer = [](auto queue, auto buffer, auto blocking, auto offset, auto size,
                                 auto destination, auto... rest) {
    const bool exposed = blocking && size >= kLargeRead;
    const size_t before = exposed ? heap_in_use() : 0;
    const cl_int code =
        sound.clEnqueueReadBuffer(queue, buffer, blocking, offset, size, destination, rest...);
    const size_t after = exposed ? heap_in_use() : 0;
    if (std::max(before, after) - std::min(before, after) > kForeignAllocation && strikes())
      scribble(destination, size);
    return code;
  };
}

void plant_lost_callback(cl_icd_dispatch& table) {
  table.clSetEventCallback = [](auto event, auto status, auto function, auto user) {
    return strikes() ? CL_SUCCESS : sound.clSetEventCallback(event, status, function, user);
  };
}

void plant_doubled_callback(cl_icd_dispatch& table) {
  table.clSetEventCallback = [](auto event, auto status, auto function, auto user) {
    if (strikes()) function(event, status, user);
    return sound.clSetEventCallback(event, status, function, user);
  };
}

void plant_short_read(cl_icd_dispatch& table) {
  table.clEnqueueReadBuffer = [](auto queue, auto buffer, auto blocking, auto offset, auto size,
                                 auto... rest) {
    return sound.clEnqueueReadBuffer(queue, buffer, blocking, offset,
                                     size > 1 && strikes() ? size / 2 : size, rest...);
  };
}

struct ApiFault {
  std::string_view name;
  void (*plant)(cl_icd_dispatch&);
  unsigned one_in;
};

constexpr ApiFault kApiFaults[] = {
    {"map-callbacks", plant_map_callbacks, 300}, {"threaded-create", plant_threaded_create, 1000},
    {"async-write", plant_async_write, 1000},    {"read-churn", plant_read_churn, 20},
    {"lost-callback", plant_lost_callback, 100}, {"doubled-callback", plant_doubled_callback, 100},
    {"short-read", plant_short_read, 100},
};

}  // namespace

void plant_api_fault(cl_icd_dispatch& table, std::string_view fault, unsigned one_in) {
  for (const ApiFault& known : kApiFaults) {
    if (known.name != fault) continue;
    sound = table;
    rarity = one_in == 0 ? known.one_in : one_in;
    known.plant(table);
  }
}

}  // namespace clhunt::planted
