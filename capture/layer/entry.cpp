// The two functions that the OpenCL loader calls in a layer, and the only ones that it exports.
#include <CL/cl_layer.h>
#include <pthread.h>

#include <algorithm>
#include <cstring>

#include "capture/layer/objects.hpp"
#include "capture/layer/waiting.hpp"

namespace clhunt::capture::layer {
namespace {

constexpr cl_uint kEntries = sizeof(cl_icd_dispatch) / sizeof(void*);

// The loader fills in the entries that stay null.
cl_icd_dispatch hooks;

void start(const cl_icd_dispatch* target, cl_uint entries) {
  std::memcpy(&next, target, std::min(entries, kEntries) * sizeof(void*));
  guarded(open_link);
  if (!is_recording()) return;
  ::pthread_atfork([] { objects().mutex.lock(); }, [] { objects().mutex.unlock(); },
                   [] {
                     objects().mutex.unlock();
                     forget_link();
                     guarded(forget_watcher);
                   });
  for (const auto hook : {hook_memory, hook_programs, hook_kernels, hook_launches, hook_events})
    hook(hooks);
}

}  // namespace
}  // namespace clhunt::capture::layer

cl_int clGetLayerInfo(cl_layer_info name, size_t size, void* value, size_t* needed) {
  constexpr cl_layer_api_version kVersion = CL_LAYER_API_VERSION_100;
  if (name != CL_LAYER_API_VERSION || (value != nullptr && size < sizeof kVersion))
    return CL_INVALID_VALUE;
  if (value != nullptr) std::memcpy(value, &kVersion, sizeof kVersion);
  if (needed != nullptr) *needed = sizeof kVersion;
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* own_entries,
                   const cl_icd_dispatch** own) {
  namespace layer = clhunt::capture::layer;
  if (target == nullptr || own_entries == nullptr || own == nullptr) return CL_INVALID_VALUE;
  // A process may hold two loaders. Either reaches the driver of any object.
  static std::once_flag started;
  std::call_once(started, layer::start, target, entries);
  *own_entries = std::min(entries, layer::kEntries);
  *own = &layer::hooks;
  return CL_SUCCESS;
}
