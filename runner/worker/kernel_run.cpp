#include "runner/worker/kernel_run.hpp"

#include <algorithm>
#include <cstdio>
#include <functional>
#include <numeric>

#include "runner/reply.hpp"
#include "runner/worker/program.hpp"
#include "testcase/opencl_constants.hpp"

namespace clhunt::runner::worker {
namespace {

const size_t* sizes_or_null(const std::vector<size_t>& sizes) {
  return sizes.empty() ? nullptr : sizes.data();
}

bool has_kernel(cl_program program, const std::string& name) {
  return std::ranges::any_of(kernels_in(program), [&](const Kernel& kernel) {
    return query_text(clGetKernelInfo, kernel.get(), CL_KERNEL_FUNCTION_NAME) == name;
  });
}

// If the name is refused, the program's own list tells a misspelt case from a driver's fault.
Kernel create_kernel(cl_program program, const std::string& name) {
  cl_int code = CL_SUCCESS;
  Kernel kernel(clCreateKernel(program, name.c_str(), &code));
  if (code == CL_INVALID_KERNEL_NAME && !has_kernel(program, name)) {
    throw CallError({"clCreateKernel", code, protocol::Blame::Case,
                     "the program has no kernel called " + name});
  }
  check(code, "clCreateKernel");
  return kernel;
}

Sampler create_sampler(const Session& session, const SamplerArg& sampler) {
  const cl_filter_mode filter =
      sampler.filter == Filter::Linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST;
  return create<Sampler>("clCreateSampler", clCreateSampler, session.context.get(),
                         static_cast<cl_bool>(sampler.normalized),
                         kAddressingModes.at(static_cast<size_t>(sampler.addressing)), filter);
}

// Sets one argument after another, and keeps what they need alive.
struct ArgumentSetter {
  const Session& session;
  cl_kernel kernel;
  DeviceAreas& areas;
  std::vector<Sampler> samplers;
  cl_uint next = 0;

  void set(size_t size, const void* value) {
    check(clSetKernelArg(kernel, next++, size, value), "clSetKernelArg");
  }
  template <typename Object>
  void set_handle(Object* handle) {
    set(sizeof(Object*), static_cast<const void*>(&handle));
  }

  void operator()(const protocol::ValueData& value) { set(value.bytes.size(), value.bytes.data()); }
  void operator()(const protocol::LocalData& local) { set(local.size, nullptr); }
  void operator()(const protocol::BufferData& data) {
    set_handle(data.size == 0 ? cl_mem{} : areas.at(data.area).buffer(data.offset, data.size));
  }
  void operator()(const protocol::ImageData& image) {
    set_handle(areas.at(image.area).image(image));
  }
  void operator()(const SamplerArg& sampler) {
    set_handle(samplers.emplace_back(create_sampler(session, sampler)).get());
  }
};

// A kernel may allow smaller groups than its device does.
void check_kernel_limits(const Session& session, cl_kernel kernel, const Launch& launch) {
  const auto most = query_number<size_t>(clGetKernelWorkGroupInfo, kernel, session.device,
                                         CL_KERNEL_WORK_GROUP_SIZE);
  const size_t wanted =
      std::accumulate(launch.local.begin(), launch.local.end(), size_t{1}, std::multiplies());
  if (most != 0 && wanted > most) {
    throw CallError({"a work-group has " + std::to_string(wanted) +
                         " items, and CL_KERNEL_WORK_GROUP_SIZE is " + std::to_string(most),
                     CL_SUCCESS,
                     protocol::Blame::DeviceLimit,
                     {}});
  }
}

// GPU drivers report a fault in the kernel here, often as CL_OUT_OF_RESOURCES.
void finish(const Session& session, const Event& launch) {
  const cl_int code = clFinish(session.queue.get());
  if (code != CL_SUCCESS) throw CallError({"clFinish", code, protocol::Blame::Driver, {}});
  // A launch can end abnormally though clFinish succeeds. What it left in memory means nothing.
  const auto status =
      query_number<cl_int>(clGetEventInfo, launch.get(), CL_EVENT_COMMAND_EXECUTION_STATUS);
  // Any negative status is allowed, and PoCL's -1 does not mean CL_DEVICE_NOT_FOUND.
  if (status == -1)
    throw CallError({"the launch's event ended with status -1", 0, protocol::Blame::Driver, {}});
  if (status < 0) check(status, "the launch's event");
}

}  // namespace

std::vector<protocol::Memory> run_kernel(const Session& session, cl_program program,
                                         const protocol::RunKernel& request,
                                         DeviceAreas& in_pieces) {
  const Kernel kernel = create_kernel(program, request.kernel);
  DeviceAreas areas = std::exchange(in_pieces, {});
  for (uint32_t index = 0; index < request.areas.size(); ++index) {
    const protocol::Area& area = request.areas[index];
    if (!area.bytes.empty())
      areas.try_emplace(index, session, area, request.guard_zones)
          .first->second.fill(0, area.bytes);
  }
  ArgumentSetter setter = {session, kernel.get(), areas};
  for (const protocol::ArgumentData& data : request.arguments) std::visit(setter, data);
  const Launch& launch = request.launch;
  check_kernel_limits(session, kernel.get(), launch);
  protocol::reply(protocol::Enqueuing{query_number<cl_ulong>(
      clGetKernelWorkGroupInfo, kernel.get(), session.device, CL_KERNEL_LOCAL_MEM_SIZE)});
  cl_event launched = nullptr;
  check(clEnqueueNDRangeKernel(session.queue.get(), kernel.get(),
                               static_cast<cl_uint>(launch.global.size()),
                               sizes_or_null(launch.offset), launch.global.data(),
                               sizes_or_null(launch.local), 0, nullptr, &launched),
        "clEnqueueNDRangeKernel");
  finish(session, Event(launched));
  if (!request.reads_back) return {};

  protocol::reply(protocol::EnteredPhase{Phase::Read});
  std::vector<protocol::Memory> memory;
  for (auto& [index, area] : areas) memory.push_back(area.read_back());
  std::fflush(stdout);

  protocol::reply(protocol::EnteredPhase{Phase::Release});
  std::erase_if(areas, [](const auto& each) { return !each.second.is_in_pieces(); });
  in_pieces = std::move(areas);
  return memory;
}

}  // namespace clhunt::runner::worker
