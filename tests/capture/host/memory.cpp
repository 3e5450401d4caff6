// Applications with all kinds of arguments and launches.
#include <sys/resource.h>

#include <array>
#include <csignal>

#include "tests/capture/host/host.hpp"

namespace host {
namespace {

void plain(const Words& /*arguments*/) {
  const Device device;
  device.launch_and_print(device.kernel());
}

void typed(const Words& /*arguments*/) {
  const Device device;
  cl_kernel kernel = made(clCreateKernel,
                          device.built(R"(
    typedef REAL real;
    typedef struct { real x, y; } point;
    #define IN(type, name) global const type* name
    kernel void scale(global real* out, IN(point, in), global uchar* raw, local real* tile,
                      global int* absent, point by, float3 shift) {
      size_t i = get_global_id(1) * 16 + get_global_id(0) - get_global_offset(0);
      tile[get_local_id(0) + 4 * get_local_id(1)] = sqrt(in[i].x) * by.y + shift.z;
      ((global float*)raw)[i] = out[i] = tile[get_local_id(0) + 4 * get_local_id(1)];
    })",
                                       "-D REAL=float"),
                          "scale");
  cl_mem out = device.buffer(std::vector<float>(kCount));
  cl_mem absent = nullptr;
  const cl_float2 by = {{1.5F, 2.5F}};
  const cl_float3 shift = {{1, 2, 3}};
  set_arguments(kernel, out, device.buffer(std::vector<float>(2 * kCount, 3)),
                device.buffer(std::vector<float>(kCount)));
  check(clSetKernelArg(kernel, 3, 8 * sizeof(float), nullptr));
  check(clSetKernelArg(kernel, 4, sizeof(void*), static_cast<void*>(&absent)));
  check(clSetKernelArg(kernel, 5, sizeof by, &by));
  check(clSetKernelArg(kernel, 6, sizeof shift, &shift));
  const std::array<size_t, 6> sizes = {5, 0, 16, 16, 4, 2};
  check(clEnqueueNDRangeKernel(device.queue, kernel, 2, sizes.data(), &sizes[2], &sizes[4], 0,
                               nullptr, nullptr));
  device.print_sum(out);
}

void images(const Words& /*arguments*/) {
  const Device device;
  cl_kernel kernel = device.kernel("shift", R"(
    kernel void shift(read_only image2d_t from, write_only image2d_t to, sampler_t how) {
      int2 at = (int2)(get_global_id(0) % 16, get_global_id(0) / 16);
      write_imageui(to, at, read_imageui(from, how, at - 1));
    })");
  const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
  cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 16, 16};
  cl_mem to = made(clCreateImage, device.context, CL_MEM_WRITE_ONLY, &format, &shape, nullptr);
  std::vector<int> pixels = counting(0, 2 * kCount);
  shape.image_row_pitch = 32 * sizeof(int);
  cl_mem from = made(clCreateImage, device.context, CL_MEM_USE_HOST_PTR | CL_MEM_HOST_NO_ACCESS,
                     &format, &shape, pixels.data());
  set_arguments(
      kernel, from, to,
      made(clCreateSampler, device.context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST));
  device.launch(kernel);
  check(clFinish(device.queue));
}

// Launch 1 has one buffer twice, 2 a sub-buffer and its parent, 3 two that overlap, 4 two apart.
void overlaps(const Words& /*arguments*/) {
  const Device device;
  cl_kernel kernel = device.kernel();
  cl_mem whole = device.buffer(counting(0, 4 * kCount));
  const auto part = [&](size_t first, size_t count) {
    const cl_buffer_region region = {first * kBytes, count * kBytes};
    return made(clCreateSubBuffer, whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region);
  };
  for (const auto& [out, in] :
       {std::pair(whole, whole), std::pair(part(2, 1), whole), std::pair(part(0, 2), part(1, 2)),
        std::pair(part(3, 1), part(2, 1))}) {
    set_arguments(kernel, out, in, 0);
    device.launch(kernel);
  }
  device.print_sum(whole);
}

// Before launch N, `in` comes to start with 100 * N, each time in another way.
void changes(const Words& /*arguments*/) {
  const Device device;
  cl_kernel kernel = device.kernel();
  cl_mem out = device.buffer(counting(0));
  const auto launch_with = [&](cl_mem in) {
    set_arguments(kernel, out, in, 0);
    device.launch(kernel);
    check(clFinish(device.queue));
  };
  cl_mem in = device.buffer(counting(100));
  launch_with(in);
  check(clEnqueueWriteBuffer(device.queue, in, CL_TRUE, 0, kBytes, counting(200).data(), 0, nullptr,
                             nullptr));
  launch_with(in);
  check(clEnqueueCopyBuffer(device.queue, device.buffer(counting(300)), in, 0, 0, kBytes, 0,
                            nullptr, nullptr));
  launch_with(in);
  const cl_buffer_region region = {0, sizeof(int)};
  const int value = 400;
  check(clEnqueueFillBuffer(device.queue,
                            made(clCreateSubBuffer, in, 0, CL_BUFFER_CREATE_TYPE_REGION, &region),
                            &value, sizeof value, 0, sizeof value, 0, nullptr, nullptr));
  launch_with(in);
  void* mapped = made(clEnqueueMapBuffer, device.queue, in, CL_TRUE, CL_MAP_WRITE, 0, kBytes, 0,
                      nullptr, nullptr);
  *static_cast<int*>(mapped) = 500;
  check(clEnqueueUnmapMemObject(device.queue, in, mapped, 0, nullptr, nullptr));
  launch_with(in);
  std::vector<int> own = counting(600);
  in = made(clCreateBuffer, device.context, CL_MEM_USE_HOST_PTR, kBytes, own.data());
  launch_with(in);
  own[0] = 700;  // against the rules, but a CPU device sees it
  launch_with(in);
  launch_with(device.buffer(counting(800), CL_MEM_HOST_NO_ACCESS));
  device.print_sum(out);
}

void casts_const_away(const Words& /*arguments*/) {
  const Device device;
  cl_kernel kernel = device.kernel(
      "bump", "kernel void bump(global const int* p) { ((global int*)p)[get_global_id(0)]++; }");
  set_arguments(kernel, device.buffer(counting(0)));
  device.launch(kernel);
  device.launch(kernel);
  check(clFinish(device.queue));
}

void clones(const Words& /*arguments*/) {
  const Device device;
  cl_kernel original = nullptr;
  cl_program program = device.built(kAddSource);
  check(clCreateKernelsInProgram(program, 1, &original, nullptr));
  check(clReleaseProgram(program));
  cl_mem out = device.buffer(counting(0));
  cl_mem in = device.buffer(counting(0));
  set_arguments(original, out, in, 1);
  cl_kernel clone = made(clCloneKernel, original);
  set_arguments(original, out, in, 2);
  check(clEnqueueTask(device.queue, clone, 0, nullptr, nullptr));
  device.print_sum(out);
}

// Launches this often, with n counting from 1. The last does what the second argument says.
void repeats(const Words& arguments) {
  const Device device;
  cl_kernel kernel = device.kernel("walk", R"(
    kernel void walk(volatile global int* out, global const int* in, int n, int last, int ending) {
      size_t i = get_global_id(0);
      out[i] += in[i];
      if (n == last && ending == 1) out[(size_t)in[i] << 44] = 0;
      while (n == last && ending == 2) out[i]++;
    })");
  cl_mem out = device.buffer(counting(0, 64 * kCount));
  cl_mem in = device.buffer(std::vector<int>(kCount, 1));
  const int last = std::stoi(arguments.at(0));
  const std::string& ending = arguments.at(1);
  if (ending == "deaf-hang") std::signal(SIGINT, SIG_IGN);
  for (int n = 1; n <= last; ++n) {
    set_arguments(kernel, out, in, n, last,
                  ending == "crash"          ? 1
                  : ending.ends_with("hang") ? 2
                                             : 0);
    check(clReleaseEvent(device.launch(kernel, {}, 1)));
    if (ending != "small-files") continue;
    check(clFinish(device.queue));
    const rlimit limit = {kBytes, kBytes};
    check(::setrlimit(RLIMIT_FSIZE, &limit));
  }
  device.print_sum(out);
  if (ending == "abort") std::abort();
}

void svm(const Words& /*arguments*/) {
  const Device device;
  cl_kernel kernel = device.kernel();
  cl_mem out = device.buffer(counting(0));
  set_arguments(kernel, out, out, 0);
  check(clSetKernelArgSVMPointer(kernel, 1, clSVMAlloc(device.context, 0, kBytes, 0)));
  device.launch(kernel);
  check(clFinish(device.queue));
}

void refused(const Words& /*arguments*/) {
  const Device device;
  cl_kernel kernel = device.kernel();
  const size_t huge = size_t{1} << 20;
  std::printf("%d\n", clEnqueueTask(device.queue, kernel, 0, nullptr, nullptr));
  cl_mem out = device.buffer(counting(0));
  set_arguments(kernel, out, out, 0);
  std::printf("%d\n", clEnqueueNDRangeKernel(device.queue, kernel, 1, nullptr, &huge, &huge, 0,
                                             nullptr, nullptr));
  std::printf("%d\n", clEnqueueTask(nullptr, kernel, 0, nullptr, nullptr));
  device.launch_and_print(kernel);
}

}  // namespace

Applications memory_applications() {
  return {{"plain", plain},       {"typed", typed},     {"images", images},
          {"overlaps", overlaps}, {"changes", changes}, {"casts-const-away", casts_const_away},
          {"clones", clones},     {"repeats", repeats}, {"svm", svm},
          {"refused", refused}};
}

}  // namespace host
