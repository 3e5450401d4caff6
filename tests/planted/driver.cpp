// An ICD that hands out a real driver's platform with a few dispatch entries replaced.
//
//   PLANTED_FAULT    a name from faults.cpp or api_faults.cpp, or:
//                    reject, failed-launch, stray-write, input-write, wrong-result
//   PLANTED_CODE     the error code of reject and failed-launch
//   PLANTED_DEVICE   a disguise from disguises.hpp
//   PLANTED_PHASE    init, build (the default), launch, enqueue or release
//   PLANTED_TRIGGER  words, separated by commas, that must all be in the source
//   PLANTED_ONE_IN   N: the fault shows at random, one time in N
//   PLANTED_AFTER    N: only once the process has built N programs
//   PLANTED_REAL     the real driver; PoCL by default
//
// stencil-crash needs the shape in stencil_shape.hpp. miscompiles.hpp has further settings.
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "tests/planted/api_faults.hpp"
#include "tests/planted/disguises.hpp"
#include "tests/planted/faults.hpp"
#include "tests/planted/miscompiles.hpp"
#include "tests/planted/stencil_shape.hpp"

namespace clhunt::planted {
namespace {

// A driver is called through plain function pointers, so its state has nowhere else to live.
cl_icd_dispatch real;
thread_local std::string current_source;
std::atomic<int> programs_built = 0;
thread_local std::vector<cl_mem> whole_buffers;

std::string setting(const char* name, const char* otherwise = "") {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

bool is_triggered() {
  std::istringstream words(setting("PLANTED_TRIGGER"));
  for (std::string word; std::getline(words, word, ',');) {
    if (current_source.find(word) == std::string::npos) return false;
  }
  if (setting("PLANTED_FAULT") == "stencil-crash" && !has_stencil_shape(current_source))
    return false;
  return programs_built >= std::stoi(setting("PLANTED_AFTER", "0")) &&
         std::random_device()() % std::stoul(setting("PLANTED_ONE_IN", "1")) == 0;
}

bool shows(std::string_view fault) { return setting("PLANTED_FAULT") == fault && is_triggered(); }

void enter(std::string_view phase) {
  if (setting("PLANTED_PHASE", "build") == phase && is_triggered())
    misbehave(setting("PLANTED_FAULT"));
}

cl_int platform_info(cl_platform_id platform, cl_platform_info name, size_t size, void* value,
                     size_t* needed) {
  if (name != CL_PLATFORM_NAME) return real.clGetPlatformInfo(platform, name, size, value, needed);
  return give_text(platform_name(setting("PLANTED_DEVICE")), size, value, needed);
}

cl_int device_info(cl_device_id device, cl_device_info name, size_t size, void* value,
                   size_t* needed) {
  const std::optional<cl_int> code =
      disguised_device_info(setting("PLANTED_DEVICE"), name, size, value, needed);
  return code ? *code : real.clGetDeviceInfo(device, name, size, value, needed);
}

cl_int planted_code(cl_int otherwise) {
  return std::stoi(setting("PLANTED_CODE", std::to_string(otherwise).c_str()));
}

cl_int event_info(cl_event event, cl_event_info name, size_t size, void* value, size_t* needed) {
  if (name != CL_EVENT_COMMAND_EXECUTION_STATUS || !shows("failed-launch"))
    return real.clGetEventInfo(event, name, size, value, needed);
  return give_number(planted_code(CL_INVALID_OPERATION), size, value, needed);
}

cl_program create_program(cl_context context, cl_uint count, const char** texts,
                          const size_t* sizes, cl_int* error) {
  current_source = texts[0];
  if (const std::string wrong = miscompiled(current_source); wrong != current_source) {
    const char* text = wrong.c_str();
    return real.clCreateProgramWithSource(context, 1, &text, nullptr, error);
  }
  return real.clCreateProgramWithSource(context, count, texts, sizes, error);
}

cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                     const char* options, void (*notify)(cl_program, void*), void* user) {
  enter("build");
  if (shows("reject")) return planted_code(CL_BUILD_PROGRAM_FAILURE);
  const std::string passed_on = options_for_miscompiled(options != nullptr ? options : "");
  const cl_int code = real.clBuildProgram(program, count, devices, passed_on.c_str(), notify, user);
  ++programs_built;
  return code;
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                     cl_int* error) {
  return whole_buffers.emplace_back(real.clCreateBuffer(context, flags, size, host, error));
}

cl_kernel create_kernel(cl_program program, const char* name, cl_int* error) {
  whole_buffers.clear();
  enter("launch");
  return real.clCreateKernel(program, name, error);
}

cl_int create_kernels(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
  enter("launch");
  return real.clCreateKernelsInProgram(program, room, kernels, count);
}

// The middle of a buffer lies between its guard zones, and its first byte in one.
void flip_byte(cl_command_queue queue, cl_mem buffer, bool in_middle) {
  size_t size = 0;
  real.clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, nullptr);
  const size_t offset = in_middle ? size / 2 : 0;
  unsigned char byte = 0;
  real.clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, 1, &byte, 0, nullptr, nullptr);
  byte ^= 1;
  real.clEnqueueWriteBuffer(queue, buffer, CL_TRUE, offset, 1, &byte, 0, nullptr, nullptr);
}

cl_int finish(cl_command_queue queue) {
  const cl_int code = real.clFinish(queue);
  if (whole_buffers.empty()) return code;
  if (shows("stray-write")) flip_byte(queue, whole_buffers.front(), false);
  if (shows("wrong-result") || shows("failed-launch"))
    flip_byte(queue, whole_buffers.front(), true);
  if (shows("input-write")) flip_byte(queue, whole_buffers.back(), true);
  return code;
}

cl_int enqueue_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                      const size_t* offset, const size_t* global, const size_t* local,
                      cl_uint waits, const cl_event* wait_list, cl_event* event) {
  enter("enqueue");
  if (setting("PLANTED_DEVICE") == "shim")
    return real.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits,
                                     wait_list, event);
}

cl_int release_program(cl_program program) {
  enter("release");
  return real.clReleaseProgram(program);
}

void take_over(cl_icd_dispatch& table) {
  real = table;
  const auto page = static_cast<uintptr_t>(::sysconf(_SC_PAGESIZE));
  const auto start = reinterpret_cast<uintptr_t>(&table);
  ::mprotect(reinterpret_cast<void*>(start / page * page), start % page + sizeof table,
             PROT_READ | PROT_WRITE);
  table.clGetPlatformInfo = platform_info;
  table.clGetDeviceInfo = device_info;
  table.clGetEventInfo = event_info;
  table.clCreateProgramWithSource = create_program;
  table.clBuildProgram = build_program;
  table.clCreateBuffer = create_buffer;
  table.clCreateKernel = create_kernel;
  table.clCreateKernelsInProgram = create_kernels;
  table.clEnqueueNDRangeKernel = enqueue_kernel;
  table.clFinish = finish;
  table.clReleaseProgram = release_program;
  plant_api_fault(table, setting("PLANTED_FAULT"), std::stoul(setting("PLANTED_ONE_IN", "0")));
}

cl_platform_id load_real_platform() {
  enter("init");
  // As Mesa's drm-shim does for the memory of its GPU.
  if (setting("PLANTED_DEVICE") == "shim" &&
      ::ftruncate(::memfd_create("shim", 0), off_t{4} << 30) != 0)
    return nullptr;
  void* library = ::dlopen(setting("PLANTED_REAL", "libpocl.so.2").c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) return nullptr;
  const auto lookup =
      reinterpret_cast<void* (*)(const char*)>(::dlsym(library, "clGetExtensionFunctionAddress"));
  const auto list = reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(lookup("clIcdGetPlatformIDsKHR"));
  cl_platform_id platform = nullptr;
  if (list(1, &platform, nullptr) != CL_SUCCESS) return nullptr;
  // Every ICD object starts with a pointer to its driver's one dispatch table.
  take_over(**reinterpret_cast<cl_icd_dispatch**>(platform));
  return platform;
}

cl_int list_platforms(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  static cl_platform_id platform = load_real_platform();
  if (platform == nullptr) return CL_PLATFORM_NOT_FOUND_KHR;
  if (count != nullptr) *count = 1;
  if (platforms != nullptr && room > 0) platforms[0] = platform;
  return CL_SUCCESS;
}

}  // namespace
}  // namespace clhunt::planted

extern "C" void* clGetExtensionFunctionAddress(const char* name) {
  const std::string_view wanted = name;
  if (wanted == "clIcdGetPlatformIDsKHR")
    return reinterpret_cast<void*>(clhunt::planted::list_platforms);
  if (wanted == "clGetPlatformInfo") return reinterpret_cast<void*>(clhunt::planted::platform_info);
  return nullptr;
}
