#include "diagnosis/device_limits.hpp"

#include "runner/device_limits.hpp"
#include "testcase/prototype.hpp"

namespace clhunt::diagnosis {
namespace {

using syntax::AddressSpace;
using syntax::Decl;
using syntax::DeclId;
using syntax::Tree;
using syntax::Type;
using syntax::TypeKind;

runner::Demand constant_demand(const std::string& name, size_t bytes, const Capabilities& device) {
  return {"bytes of constant memory for " + name, bytes, "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE",
          device.max_constant_bytes};
}

// A constant variable is built with the program, whichever kernel uses it.
void add_variable_demands(const Tree& tree, DeclId kernel, const KernelRun& test,
                          const Capabilities& device, std::vector<runner::Demand>& demands) {
  size_t local_bytes = 0;
  for (const Argument& argument : test.arguments) {
    if (const auto* local = std::get_if<LocalArg>(&argument.value))
      local_bytes += local->count * local->type.byte_size();
  }
  for (const Decl& declared : tree.decls) {
    if (declared.kind != syntax::DeclKind::Variable) continue;
    const Type& type = tree[declared.type];
    if (type.space == AddressSpace::Local && declared.parent == kernel) local_bytes += type.size;
    if (type.space == AddressSpace::Constant)
      demands.push_back(constant_demand(declared.name, type.size, device));
  }
  demands.push_back({"bytes of local memory", local_bytes, "CL_DEVICE_LOCAL_MEM_SIZE",
                     device.local_memory_bytes});
}

void add_parameter_demands(const Tree& tree, DeclId kernel, const KernelRun& test,
                           const Capabilities& device, std::vector<runner::Demand>& demands) {
  size_t constants = 0;
  size_t images_read = 0;
  size_t images_written = 0;
  for (size_t position = 0; const DeclId parameter : tree[kernel].members) {
    const Type& type = tree.type_of(parameter);
    const Argument* argument = testcase::argument_for(test, tree[parameter].name, position++);
    if (type.kind == TypeKind::Image)
      ++(type.access == syntax::ImageAccess::ReadOnly ? images_read : images_written);
    if (type.kind != TypeKind::Pointer || tree[type.element].space != AddressSpace::Constant)
      continue;
    ++constants;
    if (const Elements* memory = argument != nullptr ? memory_of(*argument) : nullptr)
      demands.push_back(constant_demand(tree[parameter].name, memory->byte_size(), device));
  }
  const ImageLimits& images = device.image_limits;
  demands.insert(demands.end(), {{"constant arguments", constants, "CL_DEVICE_MAX_CONSTANT_ARGS",
                                  device.max_constant_arguments},
                                 {"images to read", images_read, "CL_DEVICE_MAX_READ_IMAGE_ARGS",
                                  images.read_arguments},
                                 {"images to write", images_written,
                                  "CL_DEVICE_MAX_WRITE_IMAGE_ARGS", images.write_arguments}});
}

}  // namespace

std::optional<std::string> limit_exceeded_by_source(const Tree& tree, const KernelRun& test,
                                                    const Capabilities& device) {
  if (device.opencl_version == 0) return std::nullopt;
  std::vector<runner::Demand> demands;
  for (const DeclId kernel : kernels_of(tree)) {
    if (tree[kernel].name != test.kernel) continue;
    add_variable_demands(tree, kernel, test, device, demands);
    add_parameter_demands(tree, kernel, test, device, demands);
  }
  return runner::first_excess(demands);
}

}  // namespace clhunt::diagnosis
