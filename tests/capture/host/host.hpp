// What the applications share. They run on the first device, and leave their objects to the exit.
#pragma once

#include <CL/cl.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <numeric>
#include <string>
#include <vector>

namespace host {

using Words = std::vector<std::string>;
using Application = void (*)(const Words& arguments);
using Applications = std::map<std::string, Application>;

Applications memory_applications();
Applications event_applications();
Applications build_applications();

// Of most buffers. As ints they are too long to stand in a case's header.
inline constexpr size_t kCount = 256;
inline constexpr size_t kBytes = kCount * sizeof(int);

inline constexpr const char* kAddSource = R"(
kernel void add(global int* out, global const int* in, int n) {
  out[get_global_id(0)] += in[get_global_id(0)] + n;
})";

inline void check(cl_int code) {
  if (code == CL_SUCCESS) return;
  std::printf("error %d\n", code);
  std::exit(9);
}

template <typename Create, typename... Arguments>
auto made(Create create, Arguments... arguments) {
  cl_int code = CL_SUCCESS;
  auto object = create(arguments..., &code);
  check(code);
  return object;
}

inline std::vector<int> counting(int first, size_t count = kCount) {
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

template <typename... Values>
void set_arguments(cl_kernel kernel, Values... values) {
  cl_uint index = 0;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are pointers.
  (check(clSetKernelArg(kernel, index++, sizeof values, static_cast<const void*>(&values))), ...);
}

// The first whose name starts with $HOST_PLATFORM.
inline cl_platform_id chosen_platform() {
  const char* wanted = std::getenv("HOST_PLATFORM");
  std::vector<cl_platform_id> platforms(32);
  check(clGetPlatformIDs(32, platforms.data(), nullptr));
  for (cl_platform_id platform : platforms) {
    std::string name(256, '\0');
    check(clGetPlatformInfo(platform, CL_PLATFORM_NAME, name.size(), name.data(), nullptr));
    if (wanted == nullptr || name.starts_with(wanted)) return platform;
  }
  return nullptr;
}

struct Device {
  cl_device_id id = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;

  explicit Device(cl_command_queue_properties properties = 0) {
    check(clGetDeviceIDs(chosen_platform(), CL_DEVICE_TYPE_ALL, 1, &id, nullptr));
    context = made(clCreateContext, nullptr, 1, &id, nullptr, nullptr);
    queue = made(clCreateCommandQueue, context, id, properties);
  }

  cl_program program(const char* source) const {
    return made(clCreateProgramWithSource, context, 1, &source, nullptr);
  }
  cl_program built(const char* source, const char* options = "") const {
    cl_program result = program(source);
    check(clBuildProgram(result, 0, nullptr, options, nullptr, nullptr));
    return result;
  }
  cl_kernel kernel(const char* name = "add", const char* source = kAddSource) const {
    return made(clCreateKernel, built(source), name);
  }
  template <typename T>
  cl_mem buffer(std::vector<T> values, cl_mem_flags flags = 0) const {
    return made(clCreateBuffer, context, flags | CL_MEM_COPY_HOST_PTR, values.size() * sizeof(T),
                values.data());
  }

  cl_event launch(cl_kernel kernel, const std::vector<cl_event>& after = {},
                  size_t items = kCount) const {
    cl_event event = nullptr;
    check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr,
                                 static_cast<cl_uint>(after.size()),
                                 after.empty() ? nullptr : after.data(), &event));
    return event;
  }
  void print_sum(cl_mem memory) const {
    std::vector<unsigned> values(kCount);
    check(clFinish(queue));
    check(
        clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, kBytes, values.data(), 0, nullptr, nullptr));
    std::printf("%u\n", std::accumulate(values.begin(), values.end(), 0U));
  }
  // Of `add`, or a kernel with its parameters.
  void launch_and_print(cl_kernel kernel) const {
    cl_mem out = buffer(counting(0));
    set_arguments(kernel, out, buffer(counting(1000)), 7);
    launch(kernel);
    print_sum(out);
  }
};

}  // namespace host
