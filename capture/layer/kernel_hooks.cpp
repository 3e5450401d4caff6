// Follows kernels and the arguments that are set on them.
#include <cstring>

#include "capture/layer/step.hpp"

namespace clhunt::capture::layer {
namespace {

// Some drivers generate code here. Programs may create a kernel for each launch, so only the first
// time is a step.
protocol::StepId begin_creation(cl_program handle, const std::string& name) {
  const auto id = locked([&] {
    const std::shared_ptr<Program> program = objects().programs.find(handle);
    const bool is_first = program && program->plans.try_emplace({program->latest, name}).second;
    return is_first ? program->latest : protocol::ProgramId::None;
  });
  return begin_step(protocol::StepKind::CreateKernel, id, name);
}

void add_kernel(cl_program handle, cl_kernel made) {
  const auto kernel = std::make_shared<Kernel>(
      Kernel{locked([&] { return objects().programs.find(handle); }),
             query_text(next.clGetKernelInfo, made, CL_KERNEL_FUNCTION_NAME),
             std::vector<Setting>(query<cl_uint>(next.clGetKernelInfo, made, CL_KERNEL_NUM_ARGS))});
  if (!kernel->program) {
    kernel->program = std::make_shared<Program>(
        Program{.latest = ask<protocol::ProgramId>(protocol::WithoutSource{})});
  }
  locked([&] { objects().kernels.add(made, kernel); });
}

cl_kernel create_kernel(cl_program program, const char* name, cl_int* error) {
  auto step = protocol::StepId::None;
  if (name != nullptr) record([&] { step = begin_creation(program, name); });
  cl_int code = CL_SUCCESS;
  cl_kernel made = next.clCreateKernel(program, name, &code);
  // Programs ask for names that may not be there.
  end_step(step, code == CL_INVALID_KERNEL_NAME ? CL_SUCCESS : code);
  if (made != nullptr) record([&] { add_kernel(program, made); });
  if (error != nullptr) *error = code;
  return made;
}

cl_int create_kernels(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
  auto step = protocol::StepId::None;
  if (kernels != nullptr) record([&] { step = begin_creation(program, ""); });
  cl_uint own_count = 0;
  if (count == nullptr && kernels != nullptr) count = &own_count;
  const cl_int code = next.clCreateKernelsInProgram(program, room, kernels, count);
  end_step(step, code);
  if (code != CL_SUCCESS || kernels == nullptr) return code;
  record([&] {
    for (cl_kernel made : std::span(kernels, std::min(room, *count))) add_kernel(program, made);
  });
  return code;
}

cl_kernel clone_kernel(cl_kernel original, cl_int* error) {
  cl_kernel made = next.clCloneKernel(original, error);
  record([&] {
    const std::scoped_lock lock(objects().mutex);
    const std::shared_ptr<Kernel> known = objects().kernels.find(original);
    if (made != nullptr && known) objects().kernels.add(made, std::make_shared<Kernel>(*known));
  });
  return made;
}

// Changes what is known of the kernel, if the driver has agreed.
template <typename Change>
cl_int change_kernel(cl_kernel handle, cl_int code, const Change& change) {
  if (code != CL_SUCCESS) return code;
  record([&] {
    const std::scoped_lock lock(objects().mutex);
    if (const std::shared_ptr<Kernel> kernel = objects().kernels.find(handle)) change(*kernel);
  });
  return code;
}

Setting setting_for(size_t size, const void* value) {
  if (value == nullptr) return {protocol::SizeOnly{size}};
  void* handle = nullptr;
  if (size == sizeof handle) std::memcpy(static_cast<void*>(&handle), value, size);
  // Its shape is looked up at the launch, if the program still holds it then.
  if (const auto memory = objects().memories.find(static_cast<cl_mem>(handle)))
    return {protocol::Gap::Released, memory};
  if (const auto sampler = objects().samplers.find(static_cast<cl_sampler>(handle)))
    return {*sampler};
  const auto* bytes = static_cast<const uint8_t*>(value);
  return {protocol::Value{Bytes(bytes, bytes + size)}};
}

}  // namespace

void hook_kernels(cl_icd_dispatch& table) {
  table.clCreateKernel = create_kernel;
  table.clCreateKernelsInProgram = create_kernels;
  table.clCloneKernel = clone_kernel;
  hook_counting<&Objects::kernels, &cl_icd_dispatch::clRetainKernel, 1>(table);
  hook_counting<&Objects::kernels, &cl_icd_dispatch::clReleaseKernel, -1>(table);
  table.clSetKernelArg = [](cl_kernel handle, cl_uint index, size_t size, const void* value) {
    return change_kernel(
        handle, next.clSetKernelArg(handle, index, size, value),
        [&](Kernel& kernel) { kernel.settings.at(index) = setting_for(size, value); });
  };
  table.clSetKernelArgSVMPointer = [](cl_kernel handle, cl_uint index, const void* pointer) {
    return change_kernel(handle, next.clSetKernelArgSVMPointer(handle, index, pointer),
                         [&](Kernel& kernel) { kernel.settings.at(index) = {protocol::Gap::Svm}; });
  };
  table.clSetKernelExecInfo = [](cl_kernel handle, cl_kernel_exec_info name, size_t size,
                                 const void* value) {
    return change_kernel(handle, next.clSetKernelExecInfo(handle, name, size, value),
                         [&](Kernel& kernel) {
                           if (name == CL_KERNEL_EXEC_INFO_SVM_PTRS) kernel.reaches_svm = size != 0;
                         });
  };
}

}  // namespace clhunt::capture::layer
