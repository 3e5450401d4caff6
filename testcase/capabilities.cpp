#include "testcase/capabilities.hpp"

namespace clhunt {

Capabilities baseline_capabilities() {
  using namespace feature;
  Capabilities device;
  for (const std::string_view name :
       {kVectorSubscript, kOpenClC12, kLinker, kFullProfile, kInt64, kFloatInfNan}) {
    device.features.emplace_back(name);
  }
  return device;
}

Capabilities generic_capabilities() {
  using namespace feature;
  Capabilities device = baseline_capabilities();
  for (const std::string_view name : {kOpenClC20, kOpenClC30, kOpenClC31, kNonUniformGroups,
                                      kRoundedDivideSqrt, kImages, kFp64, kFp16}) {
    device.features.emplace_back(name);
  }
  device.features.insert(
      device.features.end(),
      {"cl_khr_byte_addressable_store", "cl_khr_global_int32_base_atomics",
       "cl_khr_global_int32_extended_atomics", "cl_khr_local_int32_base_atomics",
       "cl_khr_local_int32_extended_atomics", "cl_khr_int64_base_atomics",
       "cl_khr_int64_extended_atomics", "cl_khr_3d_image_writes", "cl_khr_subgroups",
       "__opencl_c_fp64", "__opencl_c_3d_image_writes", "__opencl_c_read_write_images",
       "__opencl_c_atomic_order_acq_rel", "__opencl_c_atomic_order_seq_cst",
       "__opencl_c_atomic_scope_device", "__opencl_c_generic_address_space",
       "__opencl_c_program_scope_global_variables", "__opencl_c_subgroups",
       "__opencl_c_work_group_collective_functions"});
  for (const std::string kind :
       {"extended_types", "shuffle", "shuffle_relative", "rotate", "non_uniform_vote", "ballot",
        "non_uniform_arithmetic", "clustered_reduce"}) {
    device.features.push_back("cl_khr_subgroup_" + kind);
  }
  for (int type = 0; type <= static_cast<int>(ChannelType::Float); ++type) {
    device.image_formats.push_back({ChannelOrder::RGBA, static_cast<ChannelType>(type)});
  }
  return device;
}

}  // namespace clhunt
