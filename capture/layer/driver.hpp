// The driver, as the layer reaches it. A layer is called through plain function pointers, so its
// state is global. None of it is ever destroyed, since a program may use OpenCL while it exits.
#pragma once

#include <CL/cl_icd.h>

#include <atomic>
#include <memory>
#include <string>
#include <vector>

namespace clhunt::capture::layer {

inline cl_icd_dispatch next;

// Each gives an empty value if the driver has no answer.
template <typename Value, typename Call, typename... Keys>
Value query(Call call, Keys... keys) {
  Value value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are pointers.
  call(keys..., sizeof value, static_cast<void*>(&value), nullptr);
  return value;
}

template <typename Element, typename Call, typename... Keys>
std::vector<Element> query_list(Call call, Keys... keys) {
  constexpr size_t kElementSize = sizeof(Element);  // NOLINT(bugprone-sizeof-expression)
  size_t size = 0;
  if (call(keys..., 0, nullptr, &size) != CL_SUCCESS || size < kElementSize) return {};
  std::vector<Element> list(size / kElementSize);
  call(keys..., list.size() * kElementSize, static_cast<void*>(list.data()), nullptr);
  return list;
}

template <typename Call, typename... Keys>
std::string query_text(Call call, Keys... keys) {
  std::vector<char> text = query_list<char>(call, keys...);
  text.push_back('\0');
  return text.data();
}

struct Release {
  void operator()(cl_event event) const { next.clReleaseEvent(event); }
  void operator()(cl_mem memory) const { next.clReleaseMemObject(memory); }
  void operator()(cl_command_queue queue) const { next.clReleaseCommandQueue(queue); }
};
template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

inline std::atomic<bool> has_cancelled_commands = false;  // through a user event

// CL_COMPLETE or an error code once the command has ended, and positive until then.
inline cl_int status_of(const Owned<cl_event>& owned) {
  cl_event event = owned.get();
  const auto status = query<cl_int>(next.clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
  // Intel's runtime calls a cancelled command complete, and only a wait tells otherwise.
  return status == CL_COMPLETE && has_cancelled_commands ? next.clWaitForEvents(1, &event) : status;
}

struct WaitList {
  cl_uint count = 0;
  const cl_event* events = nullptr;
};

struct Queue {
  cl_command_queue handle = nullptr;
  cl_context context = nullptr;
  bool in_order = true;
  bool flush_runs_commands = false;  // and so waits for any user event that they depend on
};

// Each puts the hooks of one file into the layer's table.
void hook_memory(cl_icd_dispatch& table);
void hook_programs(cl_icd_dispatch& table);
void hook_kernels(cl_icd_dispatch& table);
void hook_launches(cl_icd_dispatch& table);
void hook_events(cl_icd_dispatch& table);

}  // namespace clhunt::capture::layer
