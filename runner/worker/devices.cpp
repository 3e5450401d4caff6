#include "runner/worker/devices.hpp"

#include <dlfcn.h>

#include "runner/worker/device_capabilities.hpp"

namespace clhunt::runner::worker {
namespace {

struct PlatformDevice {
  cl_platform_id platform;
  cl_device_id device;
};

std::vector<PlatformDevice> all_devices() {
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<cl_platform_id> platforms(count);
  check(clGetPlatformIDs(count, platforms.data(), nullptr), "clGetPlatformIDs");
  std::vector<PlatformDevice> found;
  for (cl_platform_id platform : platforms) {
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS ||
        count == 0)
      continue;
    std::vector<cl_device_id> devices(count);
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr),
          "clGetDeviceIDs");
    for (cl_device_id device : devices) found.push_back({platform, device});
  }
  return found;
}

Context create_context(PlatformDevice chosen) {
  const std::array<cl_context_properties, 3> properties = {
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(chosen.platform), 0};
  return create<Context>("clCreateContext", clCreateContext, properties.data(), 1U, &chosen.device,
                         nullptr, nullptr);
}

Device describe_device(PlatformDevice chosen) {
  const auto text = [&](cl_device_info name) {
    return query_text(clGetDeviceInfo, chosen.device, name);
  };
  Device device;
  device.platform = query_text(clGetPlatformInfo, chosen.platform, CL_PLATFORM_NAME);
  device.platform_version = query_text(clGetPlatformInfo, chosen.platform, CL_PLATFORM_VERSION);
  device.name = text(CL_DEVICE_NAME);
  device.driver_version = text(CL_DRIVER_VERSION);
  device.is_cpu = (query_number<cl_device_type>(clGetDeviceInfo, chosen.device, CL_DEVICE_TYPE) &
                   CL_DEVICE_TYPE_CPU) != 0;
  device.capabilities = capabilities_of(chosen.device, create_context(chosen).get());
  device.properties = {
      {"Platform", device.platform},
      {"Platform version", device.platform_version},
      {"Device", device.name},
      {"Vendor", text(CL_DEVICE_VENDOR)},
      {"Device version", text(CL_DEVICE_VERSION)},
      {"Driver version", device.driver_version},
      {"OpenCL C version", text(CL_DEVICE_OPENCL_C_VERSION)},
      {"Profile", text(CL_DEVICE_PROFILE)},
      {"Address bits", std::to_string(device.capabilities.address_bits)},
      {"Largest work-group", std::to_string(device.capabilities.max_group_size)},
      {"Local memory bytes", std::to_string(device.capabilities.local_memory_bytes)},
      {"Extensions", text(CL_DEVICE_EXTENSIONS)},
  };
  return device;
}

// The loader drops a driver that does not load without a word.
void explain_absence(const std::string& library) {
  void* loaded = ::dlopen(library.c_str(), RTLD_LAZY);
  if (loaded == nullptr) throw CallError({"dlopen", 0, protocol::Blame::Driver, ::dlerror()});
  if (::dlsym(loaded, "clGetExtensionFunctionAddress") == nullptr &&
      ::dlsym(loaded, "clIcdGetPlatformIDsKHR") == nullptr) {
    throw CallError({"dlsym", 0, protocol::Blame::Driver, "it is not an OpenCL ICD library"});
  }
}

}  // namespace

std::vector<Device> describe_devices(const std::string& library) {
  std::vector<Device> devices;
  for (const PlatformDevice found : all_devices()) devices.push_back(describe_device(found));
  if (devices.empty()) explain_absence(library);
  return devices;
}

Session open_device(const protocol::OpenDevice& request) {
  const uint32_t index = request.index;
  const std::vector<PlatformDevice> devices = all_devices();
  if (index >= devices.size()) check(CL_DEVICE_NOT_FOUND, "clGetDeviceIDs");
  Session session{devices[index].device, create_context(devices[index]), nullptr};
  if (!request.has_queue) return session;
  session.queue = create<Queue>("clCreateCommandQueue", clCreateCommandQueue, session.context.get(),
                                session.device, cl_command_queue_properties{0});
  return session;
}

}  // namespace clhunt::runner::worker
