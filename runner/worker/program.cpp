#include "runner/worker/program.hpp"

namespace clhunt::runner::worker {
namespace {

void check_build(const Session& session, cl_program program, cl_int code, const char* call) {
  if (code == CL_SUCCESS) return;
  const std::string log = program == nullptr ? ""
                                             : query_text(clGetProgramBuildInfo, program,
                                                          session.device, CL_PROGRAM_BUILD_LOG);
  throw CallError({call, code,
                   is_legal_refusal(code) ? protocol::Blame::DeviceLimit : protocol::Blame::Source,
                   log});
}

Program from_module(const Session& session, const std::string& module) {
  auto* function = clCreateProgramWithIL;
  // Before OpenCL 2.1 it is an extension.
  if (query_text(clGetDeviceInfo, session.device, CL_DEVICE_VERSION) < "OpenCL 2.1") {
    cl_platform_id platform = nullptr;
    clGetDeviceInfo(session.device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                    static_cast<void*>(&platform), nullptr);
    function = reinterpret_cast<decltype(function)>(
        clGetExtensionFunctionAddressForPlatform(platform, "clCreateProgramWithILKHR"));
    if (function == nullptr) check(CL_COMPILER_NOT_AVAILABLE, "clCreateProgramWithILKHR");
  }
  return create<Program>("clCreateProgramWithIL", function, session.context.get(), module.data(),
                         module.size());
}

Program unbuilt(const Session& session, const protocol::Build& request) {
  if (!request.module.empty()) return from_module(session, request.module);
  const char* text = request.source.c_str();
  return create<Program>("clCreateProgramWithSource", clCreateProgramWithSource,
                         session.context.get(), 1U, &text, nullptr);
}

Program built(const Session& session, Program program, const std::string& options) {
  const cl_int code =
      clBuildProgram(program.get(), 1, &session.device, options.c_str(), nullptr, nullptr);
  check_build(session, program.get(), code, "clBuildProgram");
  return program;
}

Program compiled_then_linked(const Session& session, const protocol::Build& request) {
  const Program owner = unbuilt(session, request);
  cl_program object = owner.get();
  cl_int code = clCompileProgram(object, 1, &session.device, request.options.c_str(), 0, nullptr,
                                 nullptr, nullptr, nullptr);
  check_build(session, object, code, "clCompileProgram");
  Program linked(clLinkProgram(session.context.get(), 1, &session.device, "", 1, &object, nullptr,
                               nullptr, &code));
  check_build(session, linked.get(), code, "clLinkProgram");
  return linked;
}

Program from_binary_of(const Session& session, const Program& program) {
  const auto size = query_number<size_t>(clGetProgramInfo, program.get(), CL_PROGRAM_BINARY_SIZES);
  if (size == 0) {
    throw CallError({"clGetProgramInfo", CL_SUCCESS, protocol::Blame::DeviceLimit,
                     "the driver gives no program binary"});
  }
  Bytes binary(size);
  unsigned char* destination = binary.data();
  check(clGetProgramInfo(program.get(), CL_PROGRAM_BINARIES, sizeof destination,
                         static_cast<void*>(&destination), nullptr),
        "clGetProgramInfo");
  const unsigned char* start = binary.data();
  return create<Program>("clCreateProgramWithBinary", clCreateProgramWithBinary,
                         session.context.get(), 1U, &session.device, &size, &start, nullptr);
}

Program by_its_route(const Session& session, const protocol::Build& request) {
  if (request.route == BuildRoute::CompileThenLink) return compiled_then_linked(session, request);
  Program program = built(session, unbuilt(session, request), request.options);
  if (request.route == BuildRoute::Direct) return program;
  return built(session, from_binary_of(session, program), request.options);
}

// PoCL generates code when it is asked for the binary, and others to say what a kernel needs.
void force_machine_code(const Session& session, cl_program program) {
  query_number<size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  for (const Kernel& kernel : kernels_in(program)) {
    query_number<size_t>(clGetKernelWorkGroupInfo, kernel.get(), session.device,
                         CL_KERNEL_WORK_GROUP_SIZE);
  }
}

}  // namespace

Program build_program(const Session& session, const protocol::Build& request) {
  Program program = by_its_route(session, request);
  if (request.to_machine_code) force_machine_code(session, program.get());
  return program;
}

std::vector<Kernel> kernels_in(cl_program program) {
  cl_uint count = 0;
  check(clCreateKernelsInProgram(program, 0, nullptr, &count), "clCreateKernelsInProgram");
  std::vector<cl_kernel> kernels(count);
  if (count > 0) {
    check(clCreateKernelsInProgram(program, count, kernels.data(), nullptr),
          "clCreateKernelsInProgram");
  }
  return {kernels.begin(), kernels.end()};
}

}  // namespace clhunt::runner::worker
