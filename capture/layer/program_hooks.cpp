// Follows each program from its source, through builds, links and binaries.
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "capture/layer/scout.hpp"
#include "capture/layer/step.hpp"

namespace clhunt::capture::layer {
namespace {

using protocol::ProgramId;
using protocol::StepId;
using protocol::StepKind;
using Notify = void(CL_CALLBACK*)(cl_program, void*);

std::shared_ptr<Program> find_program(cl_program handle) {
  return locked([&] { return objects().programs.find(handle); });
}

ProgramId latest_of(cl_program handle) {
  const std::shared_ptr<Program> program = find_program(handle);
  return program ? locked([&] { return program->latest; }) : ProgramId::None;
}

void add_program(cl_program handle, Program program) {
  const auto made = std::make_shared<Program>(std::move(program));
  locked([&] {
    const std::shared_ptr<Program> known = objects().programs.find(handle);
    // A link's callback may have come first, and retained it.
    if (!known || made->latest == ProgramId::None || known->latest != made->latest)
      objects().programs.add(handle, made);
  });
}

cl_program create_with_source(cl_context context, cl_uint count, const char** texts,
                              const size_t* sizes, cl_int* error) {
  cl_program made = next.clCreateProgramWithSource(context, count, texts, sizes, error);
  if (made == nullptr) return made;
  record([&] {
    std::string source;
    // Many programs count the final NUL in.
    for (cl_uint at = 0; at < count; ++at) {
      const bool is_sized = sizes != nullptr && sizes[at] != 0;
      source.append(texts[at], is_sized ? ::strnlen(texts[at], sizes[at]) : std::strlen(texts[at]));
    }
    add_program(made, {.source = std::move(source)});
  });
  return made;
}

cl_program create_with_module(cl_context context, const void* module, size_t size, cl_int* error) {
  cl_program made = next.clCreateProgramWithIL(context, module, size, error);
  if (made == nullptr) return made;
  record([&] {
    add_program(made,
                {.source = std::string(static_cast<const char*>(module), size), .is_module = true});
  });
  return made;
}

cl_program create_with_binary(cl_context context, cl_uint count, const cl_device_id* devices,
                              const size_t* sizes, const unsigned char** binaries, cl_int* statuses,
                              cl_int* error) {
  ProgramId id = ProgramId::None;
  record([&] {
    if (is_scout() || count == 0 || sizes == nullptr || binaries == nullptr) return;
    if (binaries[0] == nullptr) return;
    const auto digest = digest_of({reinterpret_cast<const char*>(binaries[0]), sizes[0]});
    id = ask<ProgramId>(protocol::FromBinary{digest});
    if (id != ProgramId::None) return;
    send_scout(digest);
    if (is_scout()) return;
    id = ask<ProgramId>(protocol::FromBinary{digest});
    if (id != ProgramId::None) return;
    id = ask<ProgramId>(protocol::WithoutSource{.is_binary = true});
    ask<protocol::Noted>(protocol::IsBinaryOf{digest, id});
  });
  if (is_scout()) {
    if (statuses != nullptr) std::fill_n(statuses, count, CL_INVALID_BINARY);
    if (error != nullptr) *error = CL_INVALID_BINARY;
    return nullptr;
  }
  cl_program made =
      next.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, error);
  if (made != nullptr) record([&] { add_program(made, {.latest = id}); });
  return made;
}

// Tells clhunt what is about to be built. `source` lacks its text, folder and device.
ProgramId define_build(cl_program handle, cl_uint count, const cl_device_id* listed,
                       protocol::FromSource source) {
  const std::shared_ptr<Program> program = find_program(handle);
  if (!program || !program->source) return latest_of(handle);
  const std::vector<cl_device_id> devices =
      listed != nullptr
          ? std::vector(listed, listed + count)
          : query_list<cl_device_id>(next.clGetProgramInfo, handle, CL_PROGRAM_DEVICES);
  if (devices.empty()) return ProgramId::None;
  const std::unique_ptr<char, decltype(&std::free)> folder(::getcwd(nullptr, 0), std::free);
  source.text = *program->source;
  if (program->is_module) source.module = digest_of(source.text);
  source.folder = folder ? folder.get() : "";
  source.device = known_device(devices.front()).id;
  const auto id = ask<ProgramId>(source);
  const std::scoped_lock lock(objects().mutex);
  for (cl_device_id device : devices) program->by_device[device] = id;
  return program->latest = id;
}

// A build that has a callback may go on after its call has returned.
class Build {
 public:
  Build(Notify notify, void* data) : notify(notify), data(data) {}

  void begin(ProgramId id, bool is_link = false) {
    step_ = begin_step(StepKind::Build, id);
    if (step_ == StepId::None || notify == nullptr) return;
    data = new Callback{notify, data, step_, is_link ? id : ProgramId::None};
    notify = on_end;
  }
  cl_int returned(cl_int code) const {
    if (code != CL_SUCCESS || notify != on_end) end_step(step_, code);
    return code;
  }

  Notify notify;  // to pass on, with `data`
  void* data;

 private:
  // Never freed, since some drivers call back once for each device.
  struct Callback {
    Notify notify;
    void* data;
    StepId step;
    ProgramId linked;
  };

  static void CL_CALLBACK on_end(cl_program program, void* own) {
    const Callback& callback = *static_cast<Callback*>(own);
    record([&] {
      if (callback.linked != ProgramId::None) add_program(program, {.latest = callback.linked});
      cl_int code = CL_SUCCESS;
      for (cl_device_id device :
           query_list<cl_device_id>(next.clGetProgramInfo, program, CL_PROGRAM_DEVICES)) {
        if (query<cl_build_status>(next.clGetProgramBuildInfo, program, device,
                                   CL_PROGRAM_BUILD_STATUS) == CL_BUILD_ERROR)
          code = CL_BUILD_PROGRAM_FAILURE;
      }
      end_step(callback.step, code);
    });
    callback.notify(program, callback.data);
  }

  StepId step_ = StepId::None;
};

std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                     const char* options, Notify notify, void* data) {
  Build build(notify, data);
  record([&] {
    const ProgramId id = define_build(program, count, devices, {.options = text_or_empty(options)});
    end_scout_at(id);
    build.begin(id);
  });
  return build.returned(
      next.clBuildProgram(program, count, devices, options, build.notify, build.data));
}

cl_int compile_program(cl_program program, cl_uint count, const cl_device_id* devices,
                       const char* options, cl_uint header_count, const cl_program* headers,
                       const char** names, Notify notify, void* data) {
  Build build(notify, data);
  record([&] {
    protocol::FromSource source{.options = text_or_empty(options), .is_object = true};
    for (cl_uint at = 0; at < header_count && headers != nullptr && names != nullptr; ++at) {
      const std::shared_ptr<Program> header = find_program(headers[at]);
      if (header && header->source)
        source.headers.push_back({text_or_empty(names[at]), *header->source});
    }
    const ProgramId id = define_build(program, count, devices, std::move(source));
    if (!is_scout()) build.begin(id);
  });
  if (is_scout()) return CL_SUCCESS;  // it goes on to the link
  return build.returned(next.clCompileProgram(program, count, devices, options, header_count,
                                              headers, names, build.notify, build.data));
}

cl_program link_program(cl_context context, cl_uint count, const cl_device_id* devices,
                        const char* options, cl_uint input_count, const cl_program* inputs,
                        Notify notify, void* data, cl_int* error) {
  Build build(notify, data);
  ProgramId id = ProgramId::None;
  record([&] {
    if (inputs == nullptr || input_count == 0) return;
    protocol::FromLink link{.options = text_or_empty(options)};
    for (cl_program input : std::span(inputs, input_count)) link.inputs.push_back(latest_of(input));
    id = ask<ProgramId>(link);
    end_scout_at(id);
    build.begin(id, true);
  });
  cl_int code = CL_SUCCESS;
  cl_program made = next.clLinkProgram(context, count, devices, options, input_count, inputs,
                                       build.notify, build.data, &code);
  if (made != nullptr) record([&] { add_program(made, {.latest = id}); });
  if (error != nullptr) *error = code;
  build.returned(code);
  return made;
}

void note_binaries(cl_program program, ProgramId id, std::span<const char* const> binaries) {
  const std::vector<size_t> sizes =
      query_list<size_t>(next.clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  for (size_t at = 0; at < std::min(sizes.size(), binaries.size()); ++at) {
    if (binaries[at] != nullptr && sizes[at] != 0)
      ask<protocol::Noted>(protocol::IsBinaryOf{digest_of({binaries[at], sizes[at]}), id});
  }
}

// PoCL generates the code of all kernels when it is asked for the binary.
cl_int program_info(cl_program program, cl_program_info name, size_t size, void* value,
                    size_t* needed) {
  ProgramId id = ProgramId::None;
  StepId step = StepId::None;
  if (name == CL_PROGRAM_BINARIES || name == CL_PROGRAM_BINARY_SIZES) {
    record([&] {
      id = latest_of(program);
      step = begin_step(StepKind::MakeBinary, id);
    });
  }
  const cl_int code = next.clGetProgramInfo(program, name, size, value, needed);
  end_step(step, CL_SUCCESS);
  if (id != ProgramId::None && name == CL_PROGRAM_BINARIES && code == CL_SUCCESS &&
      value != nullptr) {
    record([&] {
      note_binaries(program, id, {static_cast<const char* const*>(value), size / sizeof(char*)});
    });
  }
  return code;
}

}  // namespace

void hook_programs(cl_icd_dispatch& table) {
  table.clCreateProgramWithSource = create_with_source;
  table.clCreateProgramWithIL = create_with_module;
  table.clCreateProgramWithBinary = create_with_binary;
  table.clBuildProgram = build_program;
  table.clCompileProgram = compile_program;
  table.clLinkProgram = link_program;
  table.clGetProgramInfo = program_info;
  hook_counting<&Objects::programs, &cl_icd_dispatch::clRetainProgram, 1>(table);
  hook_counting<&Objects::programs, &cl_icd_dispatch::clReleaseProgram, -1>(table);
}

}  // namespace clhunt::capture::layer
