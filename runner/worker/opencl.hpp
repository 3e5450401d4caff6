// Owning handles and checked calls over the OpenCL C API.
#pragma once

#include <CL/cl.h>

#include <exception>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "runner/protocol.hpp"

namespace clhunt::runner::worker {

template <auto Release>
struct Releaser {
  template <typename Object>
  void operator()(Object* object) const {
    Release(object);
  }
};
template <typename Pointer, auto Release>
using Handle = std::unique_ptr<std::remove_pointer_t<Pointer>, Releaser<Release>>;

using Context = Handle<cl_context, clReleaseContext>;
using Queue = Handle<cl_command_queue, clReleaseCommandQueue>;
using Program = Handle<cl_program, clReleaseProgram>;
using Kernel = Handle<cl_kernel, clReleaseKernel>;
using MemoryObject = Handle<cl_mem, clReleaseMemObject>;
using Event = Handle<cl_event, clReleaseEvent>;
using Sampler = Handle<cl_sampler, clReleaseSampler>;

struct CallError : std::exception {
  explicit CallError(protocol::CallFailed failed) : failure(std::move(failed)) {}
  const char* what() const noexcept override { return failure.call.c_str(); }

  protocol::CallFailed failure;
};

// Whether a driver without a fault may give this code to a valid call.
inline bool is_legal_refusal(cl_int code) {
  return code == CL_OUT_OF_RESOURCES || code == CL_OUT_OF_HOST_MEMORY ||
         code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_IMAGE_FORMAT_NOT_SUPPORTED ||
         code == CL_INVALID_IMAGE_SIZE || code == CL_COMPILER_NOT_AVAILABLE ||
         code == CL_LINKER_NOT_AVAILABLE;
}

inline void check(cl_int code, const char* call) {
  if (code == CL_SUCCESS) return;
  throw CallError({call,
                   code,
                   is_legal_refusal(code) ? protocol::Blame::DeviceLimit : protocol::Blame::Driver,
                   {}});
}

// Calls a clCreate function, whose last parameter takes the error code.
template <typename Owner, typename Function, typename... Arguments>
Owner create(const char* call, Function function, Arguments... arguments) {
  cl_int code = CL_SUCCESS;
  Owner object(function(arguments..., &code));
  check(code, call);
  return object;
}

// Calls a clGet...Info function. Gives nothing where the driver does not know the query.
template <typename Element, typename Function, typename... Arguments>
std::vector<Element> query_list(Function function, Arguments... arguments) {
  size_t size = 0;
  if (function(arguments..., 0, nullptr, &size) != CL_SUCCESS || size == 0) return {};
  std::vector<Element> list((size + sizeof(Element) - 1) / sizeof(Element));
  if (function(arguments..., size, list.data(), nullptr) != CL_SUCCESS) return {};
  return list;
}

template <typename Number, typename Function, typename... Arguments>
Number query_number(Function function, Arguments... arguments) {
  Number number{};
  return function(arguments..., sizeof number, &number, nullptr) == CL_SUCCESS ? number : Number{};
}

template <typename Function, typename... Arguments>
std::string query_text(Function function, Arguments... arguments) {
  std::vector<char> text = query_list<char>(function, arguments...);
  text.push_back('\0');
  return text.data();
}

// The open device.
struct Session {
  cl_device_id device = nullptr;
  Context context;
  Queue queue;
};

}  // namespace clhunt::runner::worker
