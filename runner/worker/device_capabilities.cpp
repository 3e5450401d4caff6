#include "runner/worker/device_capabilities.hpp"

#include <CL/cl_ext.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>

#include "testcase/api/program.hpp"
#include "testcase/opencl_constants.hpp"

namespace clhunt::runner::worker {
namespace {

using Names = std::set<std::string, std::less<>>;

template <typename Number>
Number device_number(cl_device_id device, cl_device_info name) {
  return query_number<Number>(clGetDeviceInfo, device, name);
}

// "OpenCL C 1.2 PoCL" gives 12.
int version_in(cl_device_id device, cl_device_info name) {
  const std::string text = query_text(clGetDeviceInfo, device, name);
  const size_t dot = text.find('.');
  if (dot == std::string::npos || dot == 0 || dot + 1 == text.size()) return 10;
  return (text[dot - 1] - '0') * 10 + (text[dot + 1] - '0');
}

void add_language_features(cl_device_id device, Names& names) {
  const int language = version_in(device, CL_DEVICE_OPENCL_C_VERSION);
  const int api = version_in(device, CL_DEVICE_VERSION);
  if (language >= 12) names.emplace(feature::kOpenClC12);
  if (api >= 12 && device_number<cl_bool>(device, CL_DEVICE_LINKER_AVAILABLE) != 0)
    names.emplace(feature::kLinker);
  if (api >= 30) {
    for (const auto& listed :
         query_list<cl_name_version>(clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_ALL_VERSIONS)) {
      if (CL_VERSION_MAJOR(listed.version) == 2) names.emplace(feature::kOpenClC20);
      if (CL_VERSION_MAJOR(listed.version) != 3) continue;
      if (CL_VERSION_MINOR(listed.version) == 0) names.emplace(feature::kOpenClC30);
      if (CL_VERSION_MINOR(listed.version) == 1) names.emplace(feature::kOpenClC31);
    }
    for (const auto& listed :
         query_list<cl_name_version>(clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_FEATURES)) {
      names.emplace(listed.name);
    }
    if (device_number<cl_bool>(device, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT) != 0)
      names.emplace(feature::kNonUniformGroups);
  } else if (language >= 20) {
    names.emplace(feature::kOpenClC20);
    names.emplace(feature::kNonUniformGroups);
    names.insert({"__opencl_c_atomic_order_acq_rel", "__opencl_c_atomic_order_seq_cst",
                  "__opencl_c_atomic_scope_device", "__opencl_c_generic_address_space",
                  "__opencl_c_program_scope_global_variables",
                  "__opencl_c_work_group_collective_functions"});
  }
}

void add_number_features(cl_device_id device, Names& names) {
  const auto single = device_number<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG);
  if ((single & CL_FP_DENORM) != 0) names.emplace(feature::kFloatDenormals);
  if ((single & CL_FP_INF_NAN) != 0) names.emplace(feature::kFloatInfNan);
  if ((single & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0)
    names.emplace(feature::kRoundedDivideSqrt);
  if (names.contains(feature::kFp16)) {
    const auto half = device_number<cl_device_fp_config>(device, CL_DEVICE_HALF_FP_CONFIG);
    if ((half & CL_FP_DENORM) != 0) names.emplace(feature::kHalfDenormals);
    if ((half & CL_FP_ROUND_TO_NEAREST) != 0) names.emplace(feature::kHalfRoundsToNearest);
  }
  if (names.contains(feature::kFp64)) names.emplace("__opencl_c_fp64");
  const bool full_profile =
      query_text(clGetDeviceInfo, device, CL_DEVICE_PROFILE) == "FULL_PROFILE";
  if (full_profile) names.emplace(feature::kFullProfile);
  if (full_profile || names.contains("cles_khr_int64")) names.emplace(feature::kInt64);
}

std::vector<ImageFormat> image_formats_of(cl_context context) {
  cl_uint count = 0;
  if (clGetSupportedImageFormats(context, CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D, 0, nullptr,
                                 &count) != CL_SUCCESS ||
      count == 0)
    return {};
  std::vector<cl_image_format> listed(count);
  clGetSupportedImageFormats(context, CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D, count,
                             listed.data(), nullptr);
  // In our own order, since some drivers list theirs in a new one each time.
  std::vector<ImageFormat> formats;
  for (size_t order = 0; order < kChannelOrders.size(); ++order) {
    for (size_t type = 0; type < kChannelTypes.size(); ++type) {
      const bool has = std::ranges::any_of(listed, [&](const cl_image_format& format) {
        return format.image_channel_order == kChannelOrders[order] &&
               format.image_channel_data_type == kChannelTypes[type];
      });
      if (has)
        formats.push_back({static_cast<ChannelOrder>(order), static_cast<ChannelType>(type)});
    }
  }
  return formats;
}

// Leaves the specification's least value in place where the driver does not know the query.
template <typename Number>
void read_limit(cl_device_id device, cl_device_info name, size_t& limit) {
  if (const auto stated = device_number<Number>(device, name); stated != 0) limit = stated;
}

ImageLimits image_limits_of(cl_device_id device) {
  ImageLimits limits;
  read_limit<size_t>(device, CL_DEVICE_IMAGE2D_MAX_WIDTH, limits.extent_2d[0]);
  read_limit<size_t>(device, CL_DEVICE_IMAGE2D_MAX_HEIGHT, limits.extent_2d[1]);
  read_limit<size_t>(device, CL_DEVICE_IMAGE3D_MAX_WIDTH, limits.extent_3d[0]);
  read_limit<size_t>(device, CL_DEVICE_IMAGE3D_MAX_HEIGHT, limits.extent_3d[1]);
  read_limit<size_t>(device, CL_DEVICE_IMAGE3D_MAX_DEPTH, limits.extent_3d[2]);
  read_limit<size_t>(device, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, limits.array_layers);
  read_limit<size_t>(device, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, limits.buffer_pixels);
  read_limit<cl_uint>(device, CL_DEVICE_MAX_READ_IMAGE_ARGS, limits.read_arguments);
  read_limit<cl_uint>(device, CL_DEVICE_MAX_WRITE_IMAGE_ARGS, limits.write_arguments);
  read_limit<cl_uint>(device, CL_DEVICE_MAX_SAMPLERS, limits.samplers);
  return limits;
}

}  // namespace

Capabilities capabilities_of(cl_device_id device, cl_context context) {
  Names names = {std::string(feature::kVectorSubscript)};
  std::istringstream extensions(query_text(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS));
  for (std::string extension; extensions >> extension;) names.insert(extension);
  std::istringstream languages(query_text(clGetDeviceInfo, device, CL_DEVICE_IL_VERSION));
  for (std::string language; languages >> language;) {
    if (!language.starts_with("SPIR-V_1.")) continue;
    // Some list only the latest, and take the earlier ones too.
    for (char minor = '0'; minor <= std::min(language.back(), '9'); ++minor)
      names.insert(feature::spirv_version(std::string("1.") + minor));
  }
  add_language_features(device, names);
  add_number_features(device, names);
  if ((device_number<cl_command_queue_properties>(device, CL_DEVICE_QUEUE_PROPERTIES) &
       CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0)
    names.emplace(api::kOutOfOrderQueues);
  if (version_in(device, CL_DEVICE_VERSION) >= 20) {
    const auto svm = device_number<cl_device_svm_capabilities>(device, CL_DEVICE_SVM_CAPABILITIES);
    if ((svm & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) != 0) names.emplace(api::kCoarseGrainedSvm);
    if ((svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) != 0) names.emplace(api::kFineGrainedSvm);
  }

  Capabilities capabilities;
  if (device_number<cl_bool>(device, CL_DEVICE_IMAGE_SUPPORT) != 0) {
    names.emplace(feature::kImages);
    capabilities.image_formats = image_formats_of(context);
    capabilities.image_limits = image_limits_of(device);
  }
  capabilities.features.assign(names.begin(), names.end());
  capabilities.max_group_size = device_number<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  std::vector<size_t> extents =
      query_list<size_t>(clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  extents.resize(3, 1);
  std::ranges::copy(extents, capabilities.max_group_extent.begin());
  capabilities.local_memory_bytes = device_number<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);
  capabilities.max_buffer_bytes = device_number<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  capabilities.address_bits =
      static_cast<int>(device_number<cl_uint>(device, CL_DEVICE_ADDRESS_BITS));
  capabilities.opencl_version = 10 * version_in(device, CL_DEVICE_VERSION);
  if (names.contains("cl_intel_required_subgroup_size")) {
    capabilities.sub_group_sizes =
        query_list<size_t>(clGetDeviceInfo, device, CL_DEVICE_SUB_GROUP_SIZES_INTEL);
    std::erase(capabilities.sub_group_sizes, 0);  // PoCL 7 lists it
  }
  read_limit<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE, capabilities.global_memory_bytes);
  read_limit<size_t>(device, CL_DEVICE_MAX_PARAMETER_SIZE, capabilities.max_parameter_bytes);
  read_limit<cl_ulong>(device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, capabilities.max_constant_bytes);
  read_limit<cl_uint>(device, CL_DEVICE_MAX_CONSTANT_ARGS, capabilities.max_constant_arguments);
  read_limit<size_t>(device, CL_DEVICE_PRINTF_BUFFER_SIZE, capabilities.printf_buffer_bytes);
  return capabilities;
}

}  // namespace clhunt::runner::worker
