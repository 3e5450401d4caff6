// Applications whose launches depend on events, threads and other processes.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "tests/capture/host/host.hpp"

namespace host {
namespace {

// Launches wait for a write, which waits for a user event. The data is only there when that is set.
void gated(const Words& arguments) {
  const Device device(arguments.at(0) == "out-of-order" ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
                                                        : 0);
  cl_kernel kernel = device.kernel();
  cl_mem out = device.buffer(counting(0));
  cl_mem in = device.buffer(counting(0));
  static std::vector<int> late(kCount);
  cl_event gate = made(clCreateUserEvent, device.context);
  cl_event last = nullptr;
  check(clEnqueueWriteBuffer(device.queue, in, CL_FALSE, 0, kBytes, late.data(), 1, &gate, &last));
  set_arguments(kernel, out, in, 0);
  for (int count = 0; count < 40; ++count) last = device.launch(kernel, {last});
  std::ranges::fill(late, 5);
  if (arguments[0] == "never") return;
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  check(clWaitForEvents(1, &last));
  device.print_sum(out);
}

void cancelled(const Words& /*arguments*/) {
  Device device;
  cl_kernel kernel = device.kernel();
  cl_mem out = device.buffer(counting(0));
  set_arguments(kernel, out, out, 0);
  cl_event gate = made(clCreateUserEvent, device.context);
  cl_event launched = device.launch(kernel, {gate});
  check(clSetUserEventStatus(gate, -1));
  std::printf("%d\n", clWaitForEvents(1, &launched));
  cl_int status = 0;
  check(
      clGetEventInfo(launched, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr));
  std::printf("%d\n", status);
  device.queue = made(clCreateCommandQueue, device.context, device.id, 0);
  device.print_sum(out);
}

// One callback launches, and another waits for a lock that is held around a launch.
void callbacks(const Words& /*arguments*/) {
  static const Device device;
  static cl_kernel kernel = device.kernel();
  static std::mutex mutex;
  static std::atomic<int> called = 0;
  cl_mem out = device.buffer(counting(0));
  set_arguments(kernel, out, device.buffer(counting(0)), 1);
  const auto after_launch = [](void (*callback)(cl_event, cl_int, void*)) {
    cl_event gate = made(clCreateUserEvent, device.context);
    check(clSetEventCallback(device.launch(kernel, {gate}), CL_COMPLETE, callback, nullptr));
    check(clSetUserEventStatus(gate, CL_COMPLETE));
  };
  {
    const std::scoped_lock lock(mutex);
    after_launch([](cl_event, cl_int, void*) {
      const std::scoped_lock inner(mutex);
      ++called;
    });
    device.launch(kernel);
  }
  after_launch([](cl_event, cl_int, void*) {
    device.launch(kernel);
    ++called;
  });
  check(clFlush(device.queue));
  while (called < 2) std::this_thread::yield();
  device.print_sum(out);
}

void threads(const Words& /*arguments*/) {
  const Device device;
  cl_program program = device.built(kAddSource);
  cl_mem out = device.buffer(counting(0));
  std::vector<std::jthread> all(4);
  for (std::jthread& thread : all) {
    thread = std::jthread([&] {
      cl_kernel kernel = made(clCreateKernel, program, "add");
      set_arguments(kernel, out, device.buffer(std::vector<int>(kCount)), 1);
      for (int count = 0; count < 50; ++count) device.launch(kernel);
    });
  }
  all.clear();
  device.print_sum(out);
}

// Runs itself as `plain` in a child, and closes every descriptor, as a daemon would.
void forks(const Words& /*arguments*/) {
  const Device device;
  cl_kernel kernel = device.kernel();
  device.launch_and_print(kernel);
  if (::fork() == 0) {
    ::execl("/proc/self/exe", "host", "plain", nullptr);
    ::_exit(1);
  }
  ::wait(nullptr);
  ::closefrom(3);
  const int own = ::open("own.txt", O_WRONLY | O_CREAT, 0600);
  for (int number = own + 1; number < 900; ++number) ::dup2(own, number);
  device.launch_and_print(kernel);
}

void references(const Words& /*arguments*/) {
  const Device device;
  cl_kernel kernel = device.kernel();
  const auto count = [](auto info, auto object, cl_uint name) {
    cl_uint number = 0;
    check(info(object, name, sizeof number, &number, nullptr));
    return number;
  };
  const auto counts = [&] {
    return std::pair(count(clGetCommandQueueInfo, device.queue, CL_QUEUE_REFERENCE_COUNT),
                     count(clGetContextInfo, device.context, CL_CONTEXT_REFERENCE_COUNT));
  };
  const auto before = counts();
  cl_mem out = device.buffer(counting(0), CL_MEM_HOST_NO_ACCESS);
  set_arguments(kernel, out, out, 0);
  check(clReleaseEvent(device.launch(kernel)));
  check(clFinish(device.queue));
  check(clReleaseMemObject(out));
  // The driver drops its own references a little after the command has ended.
  for (int tries = 0; tries < 5000 && counts() != before; ++tries) ::usleep(1000);
  std::printf("%s, %u\n", counts() == before ? "as before" : "changed",
              count(clGetKernelInfo, kernel, CL_KERNEL_REFERENCE_COUNT));
}

}  // namespace

Applications event_applications() {
  return {{"gated", gated},     {"cancelled", cancelled}, {"callbacks", callbacks},
          {"threads", threads}, {"forks", forks},         {"references", references}};
}

}  // namespace host
