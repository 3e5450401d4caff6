// Makes the real device describe itself as another:
//
//   embedded  the least that an embedded profile offers in floats and printf
//   mesa-gpu  rusticl with a GPU enabled by default, which RUSTICL_ENABLE replaces with llvmpipe
//   shim      a GPU that accepts launches and runs nothing
#pragma once

#include <CL/cl.h>

#include <optional>
#include <string>
#include <string_view>

namespace clhunt::planted {

// These answer a clGet...Info query.
cl_int give_bytes(std::string_view bytes, size_t size, void* value, size_t* needed);

inline cl_int give_text(const std::string& text, size_t size, void* value, size_t* needed) {
  return give_bytes({text.c_str(), text.size() + 1}, size, value, needed);
}

template <typename Number>
cl_int give_number(Number number, size_t size, void* value, size_t* needed) {
  return give_bytes({reinterpret_cast<const char*>(&number), sizeof number}, size, value, needed);
}

std::string platform_name(std::string_view disguise);

// Nothing where the real device's answer stands.
std::optional<cl_int> disguised_device_info(std::string_view disguise, cl_device_info name,
                                            size_t size, void* value, size_t* needed);

}  // namespace clhunt::planted
