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

Program from_source(const Session& session, const std::string& source) {
  const char* text = source.c_str();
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
  const Program owner = from_source(session, request.source);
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

}  // namespace

Program build_program(const Session& session, const protocol::Build& request) {
  if (request.route == BuildRoute::CompileThenLink) return compiled_then_linked(session, request);
  Program program = built(session, from_source(session, request.source), request.options);
  if (request.route == BuildRoute::Direct) return program;
  return built(session, from_binary_of(session, program), request.options);
}

}  // namespace clhunt::runner::worker
