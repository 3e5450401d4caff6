// The commands that move data. Each does to the shadow at once what the driver must do in time.
#include <algorithm>

#include "runner/worker/api/round.hpp"

namespace clhunt::runner::worker {
namespace {

void compare_bytes(const api::Call& call, std::span<const uint8_t> expected,
                   const uint8_t* actual) {
  if (std::equal(expected.begin(), expected.end(), actual)) return;
  const auto [wanted, found] = std::mismatch(expected.begin(), expected.end(), actual);
  throw CallError(
      {std::string(call.verb == api::Verb::Map ? "a map" : "a read") + " gave wrong data", 0,
       protocol::Blame::WrongData,
       "byte " + std::to_string(found - actual) + " from " + call.object + " is " +
           std::to_string(*found) + ", not " + std::to_string(*wanted)});
}

struct Rectangle {
  std::array<size_t, 3> origin;
  std::array<size_t, 3> region;
};

Rectangle rectangle_of(const api::Call& call, size_t unit) {
  return {{call.offset % call.pitch / unit, call.offset / call.pitch, 0},
          {call.size / unit, call.rows, 1}};
}

}  // namespace

void Round::transfer(const api::Call& call, const Enqueue& in) {
  const ShadowedMemory& memory = objects_.memory(call.object);
  const bool reads = call.verb == api::Verb::Read;
  Transfer& pending = transfers_[index_] = {
      &call,
      HostMemory::lend(call.bytes(), memory.is_image ? api::kPixelBytes : 1, stage_.guarded)};
  uint8_t* host = pending.loan.bytes.data();
  if (!reads) write_pattern(pending.loan.bytes, call.data + salt_);
  for (size_t row = 0; row < call.row_count(); ++row) {
    uint8_t* shadow = memory.shadow + call.offset + row * call.pitch;
    if (reads) {
      pending.expected.insert(pending.expected.end(), shadow, shadow + call.size);
    } else {
      std::copy_n(host + row * call.size, call.size, shadow);
    }
  }

  if (memory.svm) {
    uint8_t* device = memory.svm.get() + call.offset;
    return check(clEnqueueSVMMemcpy(in.queue, call.has(api::Flag::Blocking), reads ? host : device,
                                    reads ? device : host, call.size, in.count, in.after, in.event),
                 "clEnqueueSVMMemcpy");
  }
  const auto send = [&](const char* name, auto function, auto... where) {
    check(function(in.queue, memory.handle.get(), call.has(api::Flag::Blocking), where..., host,
                   in.count, in.after, in.event),
          name);
  };
  if (call.rows == 0) {
    return reads ? send("clEnqueueReadBuffer", clEnqueueReadBuffer, call.offset, call.size)
                 : send("clEnqueueWriteBuffer", clEnqueueWriteBuffer, call.offset, call.size);
  }
  const Rectangle part = rectangle_of(call, memory.is_image ? api::kPixelBytes : 1);
  const auto send_image = [&](const char* name, auto function) {
    send(name, function, part.origin.data(), part.region.data(), 0U, 0U);
  };
  const auto send_rows = [&](const char* name, auto function) {
    const std::array<size_t, 3> start = {};
    send(name, function, part.origin.data(), start.data(), part.region.data(), call.pitch, 0U, 0U,
         0U);
  };
  if (memory.is_image) {
    return reads ? send_image("clEnqueueReadImage", clEnqueueReadImage)
                 : send_image("clEnqueueWriteImage", clEnqueueWriteImage);
  }
  return reads ? send_rows("clEnqueueReadBufferRect", clEnqueueReadBufferRect)
               : send_rows("clEnqueueWriteBufferRect", clEnqueueWriteBufferRect);
}

void Round::settle(size_t index) {
  const auto entry = transfers_.extract(index);
  if (entry.empty()) return;
  const Transfer& done = entry.mapped();
  compare_bytes(*done.call, done.expected, done.loan.bytes.data());
  stage_.memory.take_back(done.loan);
}

void Round::fill(const api::Call& call, const Enqueue& in) {
  const ShadowedMemory& memory = objects_.memory(call.object);
  const Loan pattern = HostMemory::lend(call.width, call.width, stage_.guarded);
  write_pattern(pattern.bytes, call.data + salt_);
  for (size_t at = 0; at < call.size; ++at)
    memory.shadow[call.offset + at] = pattern.bytes[at & (call.width - 1)];
  if (memory.svm) {
    check(clEnqueueSVMMemFill(in.queue, memory.svm.get() + call.offset, pattern.bytes.data(),
                              call.width, call.size, in.count, in.after, in.event),
          "clEnqueueSVMMemFill");
  } else {
    check(clEnqueueFillBuffer(in.queue, memory.handle.get(), pattern.bytes.data(), call.width,
                              call.offset, call.size, in.count, in.after, in.event),
          "clEnqueueFillBuffer");
  }
  stage_.memory.take_back(pattern);
}

void Round::copy(const api::Call& call, const Enqueue& in) {
  const ShadowedMemory& from = objects_.memory(call.source);
  const ShadowedMemory& to = objects_.memory(call.object);
  std::copy_n(from.shadow + call.source_offset, call.size, to.shadow + call.offset);
  if (to.svm) {
    return check(clEnqueueSVMMemcpy(in.queue, CL_FALSE, to.svm.get() + call.offset,
                                    from.svm.get() + call.source_offset, call.size, in.count,
                                    in.after, in.event),
                 "clEnqueueSVMMemcpy");
  }
  check(clEnqueueCopyBuffer(in.queue, from.handle.get(), to.handle.get(), call.source_offset,
                            call.offset, call.size, in.count, in.after, in.event),
        "clEnqueueCopyBuffer");
}

void Round::launch(const api::Call& call, const Enqueue& in) {
  const ShadowedMemory& from = objects_.memory(call.source);
  const ShadowedMemory& to = objects_.memory(call.object);
  const size_t data = call.data + salt_;
  for (size_t at = 0; at < call.size; ++at) {
    to.shadow[call.offset + at] =
        static_cast<uint8_t>(from.shadow[call.source_offset + at] * 3 + data + at);
  }
  cl_uint position = 0;
  const auto set_next = [&]<typename Value>(Value value) {
    const std::array<Value, 1> bytes = {value};
    check(clSetKernelArg(kernel_, position++, sizeof bytes, &bytes), "clSetKernelArg");
  };
  const auto set_next_memory = [&](const ShadowedMemory& memory) {
    if (!memory.svm) return set_next(memory.handle.get());
    check(clSetKernelArgSVMPointer(kernel_, position++, memory.svm.get()),
          "clSetKernelArgSVMPointer");
  };
  set_next_memory(to);
  set_next(static_cast<cl_uint>(call.offset));
  set_next_memory(from);
  set_next(static_cast<cl_uint>(call.source_offset));
  set_next(static_cast<cl_uint>(data));
  const size_t group_size = 1;  // some drivers compile the kernel again for each other one
  check(clEnqueueNDRangeKernel(in.queue, kernel_, 1, nullptr, &call.size, &group_size, in.count,
                               in.after, in.event),
        "clEnqueueNDRangeKernel");
}

void Round::map(const api::Call& call, const Enqueue& in) {
  ShadowedMemory& memory = objects_.memory(call.object);
  const cl_map_flags flags = (call.has(api::Flag::ForRead) ? CL_MAP_READ : 0) |
                             (call.has(api::Flag::ForWrite) ? CL_MAP_WRITE : 0) |
                             (call.has(api::Flag::Invalidate) ? CL_MAP_WRITE_INVALIDATE_REGION : 0);
  memory.map = &call;
  if (memory.svm) {
    memory.mapped = memory.svm.get() + call.offset;
    return check(clEnqueueSVMMap(in.queue, call.has(api::Flag::Blocking), flags, memory.mapped,
                                 call.size, in.count, in.after, in.event),
                 "clEnqueueSVMMap");
  }
  cl_int code = CL_SUCCESS;
  memory.mapped = static_cast<uint8_t*>(
      clEnqueueMapBuffer(in.queue, memory.handle.get(), call.has(api::Flag::Blocking), flags,
                         call.offset, call.size, in.count, in.after, in.event, &code));
  check(code, "clEnqueueMapBuffer");
}

// The host uses the mapped bytes at the last moment that it may.
void Round::unmap(const api::Call& call, const Enqueue& in) {
  const ShadowedMemory& memory = objects_.memory(call.object);
  const api::Call& map = *memory.map;
  const std::span shadow(memory.shadow + map.offset, map.size);
  if (map.has(api::Flag::ForRead)) compare_bytes(map, shadow, memory.mapped);
  if (map.has_any({api::Flag::ForWrite, api::Flag::Invalidate})) {
    write_pattern(shadow, call.data + salt_);
    std::ranges::copy(shadow, memory.mapped);
  }
  if (memory.svm) {
    return check(clEnqueueSVMUnmap(in.queue, memory.mapped, in.count, in.after, in.event),
                 "clEnqueueSVMUnmap");
  }
  check(clEnqueueUnmapMemObject(in.queue, memory.handle.get(), memory.mapped, in.count, in.after,
                                in.event),
        "clEnqueueUnmapMemObject");
}

}  // namespace clhunt::runner::worker
