#include "runner/worker/api/objects.hpp"

namespace clhunt::runner::worker {
namespace {

// That of the widest type, so that no fill pattern is misaligned.
constexpr size_t kHostPtrAlignment = 128;

cl_mem_flags memory_flags(const api::Call& call) {
  using enum api::Flag;
  constexpr std::array<std::pair<api::Flag, cl_mem_flags>, 8> kBits = {
      {{ReadOnly, CL_MEM_READ_ONLY},
       {WriteOnly, CL_MEM_WRITE_ONLY},
       {UseHostPtr, CL_MEM_USE_HOST_PTR},
       {AllocHostPtr, CL_MEM_ALLOC_HOST_PTR},
       {CopyHostPtr, CL_MEM_COPY_HOST_PTR},
       {HostReadOnly, CL_MEM_HOST_READ_ONLY},
       {HostWriteOnly, CL_MEM_HOST_WRITE_ONLY},
       {HostNoAccess, CL_MEM_HOST_NO_ACCESS}}};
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

}  // namespace

void write_pattern(std::span<uint8_t> bytes, size_t data) {
  for (size_t at = 0; at < bytes.size(); ++at)
    bytes[at] = static_cast<uint8_t>(data * 131 + at * 7 + (at >> 8) * 13 + (at >> 16));
}

ShadowedMemory Objects::make_storage(const api::Call& call, size_t data) const {
  ShadowedMemory made{.is_image = call.verb == api::Verb::Image,
                      .storage = std::make_shared<Bytes>(call.bytes())};
  made.shadow = made.storage->data();
  const bool stays_lent = call.has(api::Flag::UseHostPtr);
  Loan loan;
  if (stays_lent || call.has(api::Flag::CopyHostPtr)) {
    const size_t alignment = stays_lent ? kHostPtrAlignment : made.is_image ? api::kPixelBytes : 1;
    loan = HostMemory::lend(call.bytes(), alignment, stage_.guarded);
    write_pattern(*made.storage, data);
    std::ranges::copy(*made.storage, loan.bytes.begin());
  }
  made.handle = create_storage(stage_.session.context.get(), call, loan.bytes.data());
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
                            stage_.session.context.get(), stage_.session.device, properties);
}

cl_command_queue Objects::queue(const std::string& name) const {
  return queues_.contains(name) ? queues_.at(name).get() : shared_->queues_.at(name).get();
}

ShadowedMemory& Objects::memory(const std::string& name) {
  return memories_.contains(name) ? memories_.at(name) : shared_->memories_.at(name);
}

}  // namespace clhunt::runner::worker
