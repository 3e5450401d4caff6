#include "runner/worker/kernel_run.hpp"

#include <cstdio>
#include <functional>
#include <numeric>

#include "runner/reply.hpp"
#include "runner/worker/bound_argument.hpp"

namespace clhunt::runner::worker {
namespace {

const size_t* sizes_or_null(const std::vector<size_t>& sizes) {
  return sizes.empty() ? nullptr : sizes.data();
}

// A kernel may allow smaller groups than its device does.
void check_kernel_limits(const Session& session, cl_kernel kernel, const Launch& launch) {
  const auto most = query_number<size_t>(clGetKernelWorkGroupInfo, kernel, session.device,
                                         CL_KERNEL_WORK_GROUP_SIZE);
  const size_t wanted =
      std::accumulate(launch.local.begin(), launch.local.end(), size_t{1}, std::multiplies());
  if (most != 0 && wanted > most) {
    throw CallError(
        {"clEnqueueNDRangeKernel", CL_INVALID_WORK_GROUP_SIZE, protocol::Blame::DeviceLimit,
         "this kernel's work-groups are limited to " + std::to_string(most) + " items"});
  }
}

// GPU drivers report a fault in the kernel here, often as CL_OUT_OF_RESOURCES.
void finish(const Session& session) {
  const cl_int code = clFinish(session.queue.get());
  if (code != CL_SUCCESS) throw CallError({"clFinish", code, protocol::Blame::Driver, {}});
}

}  // namespace

std::vector<protocol::Memory> run_kernel(const Session& session, cl_program program,
                                         const protocol::RunKernel& request) {
  const auto kernel =
      create<Kernel>("clCreateKernel", clCreateKernel, program, request.kernel.c_str());
  std::vector<BoundArgument> arguments;
  arguments.reserve(request.arguments.size());
  for (const protocol::ArgumentData& data : request.arguments) {
    arguments.emplace_back(session, data, request.guard_zones);
    arguments.back().set_on(kernel.get(), static_cast<cl_uint>(arguments.size() - 1));
  }
  const Launch& launch = request.launch;
  check_kernel_limits(session, kernel.get(), launch);
  check(clEnqueueNDRangeKernel(session.queue.get(), kernel.get(),
                               static_cast<cl_uint>(launch.global.size()),
                               sizes_or_null(launch.offset), launch.global.data(),
                               sizes_or_null(launch.local), 0, nullptr, nullptr),
        "clEnqueueNDRangeKernel");
  finish(session);

  protocol::reply(protocol::EnteredPhase{Phase::Read});
  std::vector<protocol::Memory> memory;
  memory.reserve(arguments.size());
  for (const BoundArgument& argument : arguments) memory.push_back(argument.read_back());
  std::fflush(stdout);

  protocol::reply(protocol::EnteredPhase{Phase::Release});
  return memory;
}

}  // namespace clhunt::runner::worker
