#include "tests/planted/disguises.hpp"

#include <cstdlib>
#include <cstring>

namespace clhunt::planted {

cl_int give_bytes(std::string_view bytes, size_t size, void* value, size_t* needed) {
  if (needed != nullptr) *needed = bytes.size();
  if (value == nullptr) return CL_SUCCESS;
  if (size < bytes.size()) return CL_INVALID_VALUE;
  std::memcpy(value, bytes.data(), bytes.size());
  return CL_SUCCESS;
}

std::string platform_name(std::string_view disguise) {
  return disguise == "mesa-gpu" ? "rusticl" : "Planted";
}

std::optional<cl_int> disguised_device_info(std::string_view disguise, cl_device_info name,
                                            size_t size, void* value, size_t* needed) {
  if (disguise == "embedded") {
    if (name == CL_DEVICE_PROFILE) return give_text("EMBEDDED_PROFILE", size, value, needed);
    if (name == CL_DEVICE_PRINTF_BUFFER_SIZE) return give_number(size_t{1024}, size, value, needed);
    if (name == CL_DEVICE_SINGLE_FP_CONFIG)
      return give_number(cl_device_fp_config{CL_FP_ROUND_TO_NEAREST}, size, value, needed);
  }
  if (disguise == "shim" && name == CL_DEVICE_TYPE)
    return give_number(cl_device_type{CL_DEVICE_TYPE_GPU}, size, value, needed);
  if (disguise == "mesa-gpu") {
    const bool is_default = std::getenv("RUSTICL_ENABLE") == nullptr;
    if (name == CL_DEVICE_NAME)
      return give_text(is_default ? "Planted GPU" : "llvmpipe (planted)", size, value, needed);
    if (name == CL_DEVICE_TYPE)
      return give_number(cl_device_type{CL_DEVICE_TYPE_GPU}, size, value, needed);
  }
  return std::nullopt;
}

}  // namespace clhunt::planted
