#include "runner/worker/api/objects.hpp"

#include <cstdlib>

namespace clhunt::runner::worker {
namespace {

// That of the widest type, so that no fill pattern is misaligned.
constexpr size_t kHostPtrAlignment = 128;

cl_mem_flags memory_flags(const api::Call& call) {
  using enum api::Flag;
  constexpr std::array<std::pair<api::Flag, cl_mem_flags>, 9> kBits = {
      {{ReadOnly, CL_MEM_READ_ONLY},
       {WriteOnly, CL_MEM_WRITE_ONLY},
       {UseHostPtr, CL_MEM_USE_HOST_PTR},
       {AllocHostPtr, CL_MEM_ALLOC_HOST_PTR},
       {CopyHostPtr, CL_MEM_COPY_HOST_PTR},
       {HostReadOnly, CL_MEM_HOST_READ_ONLY},
       {HostWriteOnly, CL_MEM_HOST_WRITE_ONLY},
       {HostNoAccess, CL_MEM_HOST_NO_ACCESS},
       {FineGrained, CL_MEM_SVM_FINE_GRAIN_BUFFER}}};
  cl_mem_flags bits = call.has_any({ReadOnly, WriteOnly}) ? 0 : CL_MEM_READ_WRITE;
  for (const auto& [flag, bit] : kBits) bits |= call.has(flag) ? bit : 0;
  return bits;
}

MemoryObject create_storage(cl_context context, const api::Call& call, void* host) {
  if (call.verb == api::Verb::Buffer) {
    return create<MemoryObject>("clCreateBuffer", clCreateBuffer, context, memory_flags(call),
                                call.size, host);
  }
  const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
  cl_image_desc shape{};
  shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  shape.image_width = call.size / api::kPixelBytes;
  shape.image_height = call.rows;
  return create<MemoryObject>("clCreateImage", clCreateImage, context, memory_flags(call), &format,
                              &shape, host);
}

uint8_t* allocated(void* bytes, const char* call) {
  if (bytes == nullptr) check(CL_OUT_OF_HOST_MEMORY, call);
  return static_cast<uint8_t*>(bytes);
}

}  // namespace

void write_pattern(std::span<uint8_t> bytes, size_t data) {
  for (size_t at = 0; at < bytes.size(); ++at)
    bytes[at] = static_cast<uint8_t>(data * 131 + at * 7 + (at >> 8) * 13 + (at >> 16));
}

std::shared_ptr<uint8_t> Objects::allocate_svm(const api::Call& call) const {
  cl_context context = stage_.session->context.get();
  return {allocated(clSVMAlloc(context, memory_flags(call), call.size, kHostPtrAlignment),
                    "clSVMAlloc"),
          [context](uint8_t* bytes) { clSVMFree(context, bytes); }};
}

ShadowedMemory Objects::make_storage(const api::Call& call, size_t data) const {
  // The shadow is not cleared, so that a large one costs only the pages that commands touch.
  ShadowedMemory made{.is_image = call.verb == api::Verb::Image,
                      .storage = {allocated(std::malloc(call.bytes()), "malloc"), std::free}};
  made.shadow = made.storage.get();
  if (call.has(api::Flag::Svm)) {
    made.svm = allocate_svm(call);
    return made;
  }
  const bool stays_lent = call.has(api::Flag::UseHostPtr);
  Loan loan;
  if (stays_lent || call.has(api::Flag::CopyHostPtr)) {
    const size_t alignment = stays_lent ? kHostPtrAlignment : made.is_image ? api::kPixelBytes : 1;
    loan = HostMemory::lend(call.bytes(), alignment, stage_.guarded);
    write_pattern(loan.bytes, data);
    std::ranges::copy(loan.bytes, made.shadow);
  }
  made.handle = create_storage(stage_.session->context.get(), call, loan.bytes.data());
  if (stays_lent) {
    stage_.callbacks.expect_destruction(made.handle.get(), stage_.memory, loan);
  } else {
    stage_.memory.take_back(loan);
  }
  return made;
}

ShadowedMemory Objects::make_sub_buffer(const api::Call& call) {
  const ShadowedMemory& parent = memory(call.object);
  const cl_buffer_region region = {call.offset, call.size};
  cl_int code = CL_SUCCESS;
  MemoryObject handle(
      clCreateSubBuffer(parent.handle.get(), 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &code));
  if (code == CL_MISALIGNED_SUB_BUFFER_OFFSET)
    throw CallError({"clCreateSubBuffer", code, protocol::Blame::DeviceLimit, {}});
  check(code, "clCreateSubBuffer");
  return {std::move(handle), false, parent.storage, parent.shadow + call.offset};
}

void Objects::create(const api::Call& call, size_t data) {
  if (call.verb != api::Verb::Queue) {
    memories_.emplace(call.name, call.verb == api::Verb::SubBuffer ? make_sub_buffer(call)
                                                                   : make_storage(call, data));
    return;
  }
  const cl_command_queue_properties properties =
      (call.has(api::Flag::OutOfOrder) ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0) |
      (call.has(api::Flag::Profiling) ? CL_QUEUE_PROFILING_ENABLE : 0);
  queues_[call.name] =
      worker::create<Queue>("clCreateCommandQueue", clCreateCommandQueue,
                            stage_.session->context.get(), stage_.session->device, properties);
}

cl_command_queue Objects::queue(const std::string& name) const {
  return queues_.contains(name) ? queues_.at(name).get() : shared_->queues_.at(name).get();
}

ShadowedMemory& Objects::memory(const std::string& name) {
  return memories_.contains(name) ? memories_.at(name) : shared_->memories_.at(name);
}

}  // namespace clhunt::runner::worker
