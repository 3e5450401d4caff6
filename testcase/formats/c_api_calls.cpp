#include "testcase/formats/c_api_calls.hpp"

#include <fmt/core.h>

#include <array>

#include "testcase/api/text.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

// By api::Flag, as far as they are bits of OpenCL's.
constexpr std::array<std::string_view, 13> kFlagBits = {"CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE",
                                                        "CL_QUEUE_PROFILING_ENABLE",
                                                        "CL_MEM_READ_ONLY",
                                                        "CL_MEM_WRITE_ONLY",
                                                        "CL_MEM_USE_HOST_PTR",
                                                        "CL_MEM_ALLOC_HOST_PTR",
                                                        "CL_MEM_COPY_HOST_PTR",
                                                        "CL_MEM_HOST_READ_ONLY",
                                                        "CL_MEM_HOST_WRITE_ONLY",
                                                        "CL_MEM_HOST_NO_ACCESS",
                                                        "CL_MAP_READ",
                                                        "CL_MAP_WRITE",
                                                        "CL_MAP_WRITE_INVALIDATE_REGION"};

std::string c_flag_bits(const api::Call& call) {
  std::vector<std::string> bits;
  if (makes_memory(call.verb) && !call.has_any({api::Flag::ReadOnly, api::Flag::WriteOnly}))
    bits.emplace_back("CL_MEM_READ_WRITE");
  for (const api::Flag flag : call.flags) {
    const auto index = static_cast<size_t>(flag);
    if (index < kFlagBits.size()) bits.emplace_back(kFlagBits[index]);
    if (flag == api::Flag::FineGrained) bits.emplace_back("CL_MEM_SVM_FINE_GRAIN_BUFFER");
  }
  return bits.empty() ? "0" : join_words(bits, " | ");
}

const char* c_blocking(const api::Call& call) {
  return call.has(api::Flag::Blocking) ? "CL_TRUE" : "CL_FALSE";
}

}  // namespace

void CCallWriter::know(const api::Call& call) {
  if (call.verb == api::Verb::Image) images_.insert(call.name);
  if (call.has(api::Flag::Svm)) svm_.insert(call.name);
}

void CCallWriter::add(const api::Call& call, size_t index) {
  line("/* " + api::format_call(call) + " */");
  if (is_command(call.verb)) {
    command(call, index);
  } else if (!call.name.empty()) {
    create(call);
  } else if (!call.after.empty()) {
    defer(call);
  } else {
    host_call(call);
  }
  if (call.has(api::Flag::Blocking)) take_back(index);
  for (const uint32_t completed : call.completes) take_back(completed);
}

void CCallWriter::create(const api::Call& call) {
  live_.insert(call.name);
  know(call);
  if (call.verb == api::Verb::Queue) {
    declarations_.push_back("cl_command_queue " + call.name);
    return line(fmt::format("MAKE({}, clCreateCommandQueue, context, device, {});", call.name,
                            c_flag_bits(call)));
  }
  if (call.verb == api::Verb::UserEvent) {
    declarations_.push_back("cl_event " + call.name);
    line(fmt::format("MAKE({}, clCreateUserEvent, context);", call.name));
    if (call.has(api::Flag::Callback)) line(fmt::format("expect_callback({});", call.name));
    return;
  }
  declarations_.push_back((call.has(api::Flag::Svm) ? "char *" : "cl_mem ") + call.name);
  declarations_.push_back(fmt::format("unsigned char *{0}_shadow", call.name));
  if (call.verb != api::Verb::SubBuffer) return create_storage(call);
  line(fmt::format("{}_shadow = {}_shadow + {};", call.name, call.object, call.offset));
  line(fmt::format("(void){}_shadow;", call.name));
  line(
      fmt::format("MAKE({}, clCreateSubBuffer, {}, 0, CL_BUFFER_CREATE_TYPE_REGION, "
                  "&(cl_buffer_region){{{}, {}}});",
                  call.name, call.object, call.offset, call.size));
}

void CCallWriter::create_storage(const api::Call& call) {
  const bool is_image = call.verb == api::Verb::Image;
  const bool stays_lent = call.has(api::Flag::UseHostPtr);
  const bool has_data = stays_lent || call.has(api::Flag::CopyHostPtr);
  line(fmt::format("{}_shadow = malloc({});", call.name, call.bytes()));
  clean_up_.push_back(fmt::format("free({}_shadow);", call.name));
  if (has_data) {
    line(fmt::format("Loan {0}_host = to_write({0}_shadow, {1}, 1, 0, {2}, {3} + salt);", call.name,
                     call.bytes(),
                     stays_lent ? 128
                     : is_image ? api::kPixelBytes
                                : 1,
                     call.data));
  }
  if (call.has(api::Flag::Svm)) {
    return line(fmt::format("if (!({} = clSVMAlloc(context, {}, {}, 128))) exit(2);", call.name,
                            c_flag_bits(call), call.size));
  }
  const std::string shape =
      is_image ? fmt::format(
                     "&(cl_image_format){{CL_RGBA, CL_UNSIGNED_INT8}}, &(cl_image_desc){{"
                     ".image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = {}, .image_height = {}}}",
                     call.size / api::kPixelBytes, call.rows)
               : std::to_string(call.size);
  line(fmt::format("MAKE({}, {}, context, {}, {}, {});", call.name,
                   is_image ? "clCreateImage" : "clCreateBuffer", c_flag_bits(call), shape,
                   has_data ? call.name + "_host.bytes" : "NULL"));
  if (stays_lent) {
    line(fmt::format("take_back_with({0}, {0}_host);", call.name));
  } else if (has_data) {
    line(fmt::format("take_back(&{}_host);", call.name));
  }
}

void CCallWriter::command(const api::Call& call, size_t index) {
  const bool has_callback = call.has(api::Flag::Callback);
  const std::string event =
      call.name.empty() && has_callback ? fmt::format("event{}", index) : call.name;
  if (!event.empty()) declarations_.push_back("cl_event " + event);
  const std::string events = fmt::format(
      "{}, {}, {}", call.after.size(),
      call.after.empty() ? "NULL" : "(cl_event[]){" + join_words(call.after, ", ") + "}",
      event.empty() ? "NULL" : '&' + event);
  unfinished_queues_.insert(call.queue);
  if (call.verb == api::Verb::Read || call.verb == api::Verb::Write) {
    transfer(call, index, events);
  } else if (call.verb == api::Verb::Map || call.verb == api::Verb::Unmap) {
    map_or_unmap(call, events);
  } else if (call.object.empty()) {
    line(fmt::format("CALL(clEnqueue{}WithWaitList, {}, {});",
                     call.verb == api::Verb::Marker ? "Marker" : "Barrier", call.queue, events));
  } else {
    compute(call, events);
  }
  if (has_callback) line(fmt::format("expect_callback({});", event));
  if (!event.empty()) live_.insert(event);
  if (event != call.name) release(event);
}

void CCallWriter::transfer(const api::Call& call, size_t index, const std::string& events) {
  const bool reads = call.verb == api::Verb::Read;
  const bool is_image = images_.contains(call.object);
  const size_t unit = is_image ? api::kPixelBytes : 1;
  loans_.insert(index);
  line(fmt::format("Loan host{} = to_{}({}_shadow + {}, {}, {}, {}, {}{});", index,
                   name_of(call.verb), call.object, call.offset, call.size, call.row_count(),
                   call.pitch, unit, reads ? "" : fmt::format(", {} + salt", call.data)));
  if (svm_.contains(call.object)) {
    const std::string host = fmt::format("host{}.bytes", index);
    const std::string device = fmt::format("{} + {}", call.object, call.offset);
    return line(fmt::format("CALL(clEnqueueSVMMemcpy, {}, {}, {}, {}, {}, {});", call.queue,
                            c_blocking(call), reads ? host : device, reads ? device : host,
                            call.size, events));
  }
  std::string where = fmt::format("{}, {}", call.offset, call.size);
  if (call.rows != 0) {
    where = fmt::format("(size_t[]){{{}, {}, 0}}, {}(size_t[]){{{}, {}, 1}}, {}0, 0",
                        call.offset % call.pitch / unit, call.offset / call.pitch,
                        is_image ? "" : "(size_t[]){0, 0, 0}, ", call.size / unit, call.rows,
                        is_image ? "" : fmt::format("{}, 0, ", call.pitch));
  }
  line(fmt::format("CALL(clEnqueue{}{}, {}, {}, {}, {}, host{}.bytes, {});",
                   reads ? "Read" : "Write",
                   is_image         ? "Image"
                   : call.rows != 0 ? "BufferRect"
                                    : "Buffer",
                   call.queue, call.object, c_blocking(call), where, index, events));
}

std::string CCallWriter::set_memory(int position, const std::string& name) const {
  return svm_.contains(name)
             ? fmt::format("CALL(clSetKernelArgSVMPointer, kernel, {}, {});", position, name)
             : fmt::format("CALL(clSetKernelArg, kernel, {0}, sizeof {1}, &{1});", position, name);
}

void CCallWriter::compute(const api::Call& call, const std::string& events) {
  const bool is_svm = svm_.contains(call.object);
  const std::string each_byte = fmt::format(
      "for (size_t i = 0; i < {}; i++) {}_shadow[{} + i] = ", call.size, call.object, call.offset);
  const std::string source_byte = fmt::format("{}_shadow[{} + i]", call.source, call.source_offset);
  if (call.verb == api::Verb::Fill) {
    line(fmt::format("{{ Loan fill = lend({0}, {0}); pattern(fill.bytes, {0}, {1} + salt);",
                     call.width, call.data));
    line(fmt::format("  {}fill.bytes[i % {}];", each_byte, call.width));
    line(is_svm ? fmt::format("  CALL(clEnqueueSVMMemFill, {}, {} + {}, fill.bytes, {}, {}, {});",
                              call.queue, call.object, call.offset, call.width, call.size, events)
                : fmt::format("  CALL(clEnqueueFillBuffer, {}, {}, fill.bytes, {}, {}, {}, {});",
                              call.queue, call.object, call.width, call.offset, call.size, events));
    line("  take_back(&fill); }");
  } else if (call.verb == api::Verb::Copy) {
    line(each_byte + source_byte + ';');
    line(is_svm ? fmt::format("CALL(clEnqueueSVMMemcpy, {}, CL_FALSE, {} + {}, {} + {}, {}, {});",
                              call.queue, call.object, call.offset, call.source, call.source_offset,
                              call.size, events)
                : fmt::format("CALL(clEnqueueCopyBuffer, {}, {}, {}, {}, {}, {}, {});", call.queue,
                              call.source, call.object, call.source_offset, call.offset, call.size,
                              events));
  } else {
    line(fmt::format("{}(unsigned char)({} * 3 + {} + salt + i);", each_byte, source_byte,
                     call.data));
    line(set_memory(0, call.object));
    line(set_memory(2, call.source));
    line(fmt::format("set_numbers(kernel, {}, {}, (cl_uint)({} + salt));", call.offset,
                     call.source_offset, call.data));
    line(fmt::format(
        "CALL(clEnqueueNDRangeKernel, {}, kernel, 1, NULL, &(size_t){{{}}}, &(size_t){{1}}, {});",
        call.queue, call.size, events));
  }
}

void CCallWriter::map_or_unmap(const api::Call& call, const std::string& events) {
  const std::string mapped = call.object + "_mapped";
  if (call.verb == api::Verb::Map) {
    if (maps_.insert_or_assign(call.object, call).second)
      declarations_.push_back("void *" + mapped);
    if (svm_.contains(call.object)) {
      line(fmt::format("{} = {} + {};", mapped, call.object, call.offset));
      return line(fmt::format("CALL(clEnqueueSVMMap, {}, {}, {}, {}, {}, {});", call.queue,
                              c_blocking(call), c_flag_bits(call), mapped, call.size, events));
    }
    return line(fmt::format("MAKE({}, clEnqueueMapBuffer, {}, {}, {}, {}, {}, {}, {});", mapped,
                            call.queue, call.object, c_blocking(call), c_flag_bits(call),
                            call.offset, call.size, events));
  }
  const api::Call& map = maps_.at(call.object);
  const std::string shadow = fmt::format("{}_shadow + {}, {}", call.object, map.offset, map.size);
  if (map.has(api::Flag::ForRead))
    line(fmt::format("if (memcmp({}, {})) fail(\"a map gave wrong data\");", mapped, shadow));
  if (map.has_any({api::Flag::ForWrite, api::Flag::Invalidate})) {
    line(fmt::format("pattern({}, {} + salt);", shadow, call.data));
    line(fmt::format("memcpy({}, {});", mapped, shadow));
  }
  if (svm_.contains(call.object))
    return line(fmt::format("CALL(clEnqueueSVMUnmap, {}, {}, {});", call.queue, mapped, events));
  line(fmt::format("CALL(clEnqueueUnmapMemObject, {}, {}, {}, {});", call.queue, call.object,
                   mapped, events));
}

void CCallWriter::defer(const api::Call& call) {
  if (!std::exchange(has_deferred_, true)) declarations_.emplace_back("int deferred = 0");
  const bool sets = call.verb == api::Verb::Set;
  const char* field = sets ? "set" : call.object.starts_with('e') ? "release" : "release_memory";
  line(fmt::format("in_callback({}, &deferred, (Action){{.{} = {}}});", call.after.front(), field,
                   call.object));
  if (!sets) live_.erase(call.object);
}

void CCallWriter::host_call(const api::Call& call) {
  switch (call.verb) {
    case api::Verb::Context:
      has_context_ = true;
      declarations_.emplace_back("cl_context context");
      return line("MAKE(context, clCreateContext, NULL, 1, &device, NULL, NULL);");
    case api::Verb::Flush: return line(fmt::format("CALL(clFlush, {});", call.queue));
    case api::Verb::Finish:
      unfinished_queues_.erase(call.queue);
      return line(fmt::format("CALL(clFinish, {});", call.queue));
    case api::Verb::Wait: return line(fmt::format("CALL(clWaitForEvents, 1, &{});", call.object));
    case api::Verb::Set:
      return line(fmt::format("CALL(clSetUserEventStatus, {}, CL_COMPLETE);", call.object));
    case api::Verb::Release: return release(call.object);
    case api::Verb::Build:
      line("{ cl_program built = build(context, source);");
      line("  if (kernel) CALL(clReleaseKernel, kernel);");
      line("  MAKE(kernel, clCreateKernel, built, \"mix_bytes\");");
      return line("  CALL(clReleaseProgram, built); }");
    default: return line(fmt::format("churn({}, &seed);", call.size));
  }
}

void CCallWriter::take_back(size_t index) {
  if (loans_.erase(index) > 0) line(fmt::format("take_back(&host{});", index));
}

void CCallWriter::release(const std::string& name) {
  const char* kind = name[0] == 'q' ? "CommandQueue" : name[0] == 'b' ? "MemObject" : "Event";
  line(svm_.contains(name) ? fmt::format("clSVMFree(context, {});", name)
                           : fmt::format("CALL(clRelease{}, {});", kind, name));
  live_.erase(name);
}

void CCallWriter::end() {
  if (!live_.empty() || !unfinished_queues_.empty()) line("/* clean up */");
  for (const std::string& name : unfinished_queues_) line(fmt::format("CALL(clFinish, {});", name));
  while (!loans_.empty()) take_back(*loans_.begin());
  if (has_deferred_) line("await_callbacks(&deferred);");
  for (const char letter : {'e', 'b', 'q'}) {
    for (const std::string& name : std::set(live_)) {
      if (name[0] == letter) release(name);
    }
  }
  for (const std::string& statement : clean_up_) line(statement);
  if (!has_context_) return;
  line("if (kernel) CALL(clReleaseKernel, kernel);");
  line("kernel = NULL;");
  line("CALL(clReleaseContext, context);");
}

}  // namespace clhunt::testcase
