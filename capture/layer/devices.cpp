#include <dlfcn.h>
#include <unistd.h>

#include <cstdlib>

#include "capture/layer/objects.hpp"
#include "testcase/capabilities.hpp"

namespace clhunt::capture::layer {
namespace {

// Each object of a driver starts with a pointer to that driver's functions.
std::string library_of(cl_device_id device) {
  const cl_icd_dispatch* table = *reinterpret_cast<const cl_icd_dispatch* const*>(device);
  Dl_info found{};
  if (::dladdr(reinterpret_cast<void*>(table->clBuildProgram), &found) == 0) return {};
  if (found.dli_fname[0] == '/') return found.dli_fname;
  const std::unique_ptr<char, decltype(&std::free)> whole(::realpath(found.dli_fname, nullptr),
                                                          std::free);
  return whole ? whole.get() : "";
}

// Those that a source can ask about.
std::vector<std::string> features_of(cl_device_id device, const std::string& version) {
  std::vector<std::string> features(1);
  for (const char letter : query_text(next.clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS)) {
    if (letter != ' ') features.back() += letter;
    if (letter == ' ') features.emplace_back();
  }
  std::erase(features, "");
  if (version >= "OpenCL 3") {
    for (const cl_name_version& each :
         query_list<cl_name_version>(next.clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_FEATURES))
      features.emplace_back(each.name);
  }
  if (query<cl_bool>(next.clGetDeviceInfo, device, CL_DEVICE_IMAGE_SUPPORT) != 0)
    features.emplace_back(feature::kImages);
  return features;
}

}  // namespace

KnownDevice known_device(cl_device_id device) {
  KnownDevice known = locked([&] { return objects().devices[device]; });
  if (known.id != protocol::DeviceId::None) return known;
  auto* const platform = query<cl_platform_id>(next.clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
  if (platform == nullptr) return known;

  protocol::Device facts{
      .library = library_of(device),
      .platform = query_text(next.clGetPlatformInfo, platform, CL_PLATFORM_NAME),
      .name = query_text(next.clGetDeviceInfo, device, CL_DEVICE_NAME),
      .version = query_text(next.clGetDeviceInfo, device, CL_DEVICE_VERSION),
      .address_bits = query<cl_uint>(next.clGetDeviceInfo, device, CL_DEVICE_ADDRESS_BITS)};
  facts.features = features_of(device, facts.version);
  for (char** setting = environ; setting != nullptr && *setting != nullptr; ++setting)
    facts.environment.emplace_back(*setting);
  known = {ask<protocol::DeviceId>(facts), facts.platform == "Oclgrind"};
  return locked([&] { return objects().devices[device] = known; });
}

}  // namespace clhunt::capture::layer
