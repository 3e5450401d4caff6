#include <algorithm>
#include <climits>
#include <set>

#include "oracle/oracle.hpp"
#include "syntax/build_options.hpp"

namespace clhunt::oracle {
namespace {

using syntax::TypeKind;
using Features = std::set<std::string_view>;

struct FunctionNeed {
  std::string_view prefix;
  std::string_view feature;
  int core_from = INT_MAX;  // the version of OpenCL C that has it without that
};

// The first that matches counts.
constexpr auto kFunctionNeeds = std::to_array<FunctionNeed>({
    {"popcount", feature::kOpenClC12},
    {"printf", feature::kOpenClC12},
    {"work_group_a", "__opencl_c_work_group_collective_functions"},
    {"work_group_broadcast", "__opencl_c_work_group_collective_functions"},
    {"work_group_reduce", "__opencl_c_work_group_collective_functions"},
    {"work_group_scan", "__opencl_c_work_group_collective_functions"},
    {"to_global", "__opencl_c_generic_address_space"},
    {"to_local", "__opencl_c_generic_address_space"},
    {"to_private", "__opencl_c_generic_address_space"},
    {"intel_sub_group_", "cl_intel_subgroups"},
    {"sub_group_shuffle_up", "cl_khr_subgroup_shuffle_relative", 310},
    {"sub_group_shuffle_down", "cl_khr_subgroup_shuffle_relative", 310},
    {"sub_group_shuffle", "cl_khr_subgroup_shuffle", 310},
    {"sub_group_rotate", "cl_khr_subgroup_rotate", 310},
    {"sub_group_clustered_rotate", "cl_khr_subgroup_rotate", 310},
    {"sub_group_clustered_", "cl_khr_subgroup_clustered_reduce"},
    {"sub_group_elect", "cl_khr_subgroup_non_uniform_vote"},
    {"sub_group_non_uniform_a", "cl_khr_subgroup_non_uniform_vote"},
    {"sub_group_non_uniform_broadcast", "cl_khr_subgroup_ballot"},
    {"sub_group_non_uniform_", "cl_khr_subgroup_non_uniform_arithmetic"},
    {"sub_group_ballot", "cl_khr_subgroup_ballot"},
    {"sub_group_inverse_ballot", "cl_khr_subgroup_ballot"},
    {"sub_group_broadcast_first", "cl_khr_subgroup_ballot"},
    {"bitfield_", "cl_khr_extended_bit_ops", 310},
    {"bit_reverse", "cl_khr_extended_bit_ops", 310},
});

bool holds(const syntax::Type& type, Scalar scalar) {
  return type.kind == TypeKind::Numeric && type.numeric.scalar == scalar;
}

void add_call_needs(const syntax::Tree& tree, const syntax::Expr& call, Features& needs) {
  const std::string_view name = call.text;
  for (const FunctionNeed& need : kFunctionNeeds) {
    if (!name.starts_with(need.prefix)) continue;
    if (tree.language_version < need.core_from) needs.insert(need.feature);
    break;
  }
  if (name.find("sub_group") != std::string_view::npos) needs.insert("__opencl_c_subgroups");
  if (!name.starts_with("atom") || call.operands.empty()) return;
  const syntax::Type& pointer = tree.type_of(call.operands[0]);
  if (pointer.kind != TypeKind::Pointer) return;
  const syntax::Type& target = tree[pointer.element];
  if (target.size == 8) needs.insert("cl_khr_int64_base_atomics");
  if (target.kind == TypeKind::Atomic && name != "atomic_init" && !name.ends_with("_explicit")) {
    needs.insert({"__opencl_c_atomic_order_seq_cst", "__opencl_c_atomic_scope_device"});
  }
}

// A device without double reads 0.1 as a float. That changes the result of arithmetic, but not of a
// mere conversion or of printf.
bool computes_in_double(const syntax::Tree& tree, const syntax::Expr& expression) {
  using enum syntax::ExprKind;
  if (expression.kind == BuiltinCall ? expression.text == "printf"
                                     : expression.kind != Binary && expression.kind != Assign) {
    return false;
  }
  return holds(tree[expression.type], Scalar::Double) ||
         std::ranges::any_of(expression.operands, [&](syntax::ExprId operand) {
           return holds(tree.type_of(operand), Scalar::Double);
         });
}

void add_expression_needs(const syntax::Tree& tree, const syntax::Expr& expression,
                          Features& needs) {
  // vload_half takes a pointer to half on any device.
  if (holds(tree[expression.type], Scalar::Half) && !expression.is_lvalue) {
    needs.insert(feature::kFp16);
  }
  if (expression.kind == syntax::ExprKind::BuiltinCall) add_call_needs(tree, expression, needs);
  if (expression.kind == syntax::ExprKind::Index &&
      tree.type_of(expression.operands[0]).is_vector()) {
    needs.insert(feature::kVectorSubscript);
  }
  if (computes_in_double(tree, expression)) needs.insert(feature::kFp64);
}

void add_declaration_needs(const syntax::Tree& tree, const syntax::Decl& declared,
                           Features& needs) {
  if (declared.type == syntax::TypeId::None) return;
  if (std::ranges::count(declared.attributes, "intel_reqd_sub_group_size",
                         &syntax::Attribute::name) != 0) {
    needs.insert("cl_intel_required_subgroup_size");
  }
  const syntax::Type& type = tree[declared.type];
  if (declared.has_program_lifetime && type.space == syntax::AddressSpace::Global) {
    needs.insert("__opencl_c_program_scope_global_variables");
  }
  if (type.kind == TypeKind::Pointer && tree.language_version >= 300 &&
      tree[type.element].space == syntax::AddressSpace::Generic) {
    needs.insert("__opencl_c_generic_address_space");
  }
  if (type.kind != TypeKind::Image) return;
  needs.insert(feature::kImages);
  if (type.access == syntax::ImageAccess::ReadWrite) needs.insert("__opencl_c_read_write_images");
  if (type.image == ImageKind::Image3d && type.access != syntax::ImageAccess::ReadOnly) {
    needs.insert("cl_khr_3d_image_writes");
  }
}

void add_build_needs(const syntax::Tree& tree, const KernelRun& test, Features& needs) {
  const syntax::BuildOptions options = syntax::parse_build_options(test.options);
  if (options.standard && tree.language_version == 120) needs.insert(feature::kOpenClC12);
  if (tree.language_version == 200) needs.insert(feature::kOpenClC20);
  if (tree.language_version == 300) needs.insert(feature::kOpenClC30);
  if (tree.language_version == 310) needs.insert(feature::kOpenClC31);
  if (options.has("-cl-fp32-correctly-rounded-divide-sqrt")) {
    needs.insert(feature::kRoundedDivideSqrt);
  }
  if (test.route == BuildRoute::CompileThenLink) needs.insert(feature::kLinker);
  const Launch& launch = test.launch;
  for (size_t axis = 0; axis < std::min(launch.global.size(), launch.local.size()); ++axis) {
    if (launch.local[axis] != 0 && launch.global[axis] % launch.local[axis] != 0) {
      needs.insert(feature::kNonUniformGroups);
    }
  }
}

}  // namespace

std::vector<std::string> requirements_of(const syntax::Tree& tree, const KernelRun& test) {
  Features needs;
  for (const syntax::Expr& expression : tree.exprs) add_expression_needs(tree, expression, needs);
  for (const syntax::Decl& declared : tree.decls) add_declaration_needs(tree, declared, needs);
  for (const syntax::Mention& mention : tree.mentions) {
    if (mention.type != syntax::TypeId::None && holds(tree[mention.type], Scalar::Double)) {
      needs.insert(feature::kFp64);
    }
  }
  add_build_needs(tree, test, needs);
  return {needs.begin(), needs.end()};
}

}  // namespace clhunt::oracle
