#include <algorithm>
#include <cstdio>
#include <map>

#include "diagnosis/captured.hpp"
#include "diagnosis/examine.hpp"
#include "oracle/inference/dataflow.hpp"
#include "syntax/walk.hpp"

namespace clhunt::diagnosis {
namespace {

Capabilities capabilities_of_captured(const capture::protocol::Device& device) {
  Capabilities capabilities{.features = device.features,
                            .address_bits = static_cast<int>(device.address_bits)};
  int major = 1;
  int minor = 2;
  std::sscanf(device.version.c_str(), "OpenCL %d.%d", &major, &minor);
  capabilities.opencl_version = 100 * major + 10 * minor;
  return capabilities;
}

// The type of an aggregate's lanes, if they all have the same.
std::optional<Scalar> sole_scalar_of(const syntax::Tree& tree, const syntax::Type& type) {
  using enum syntax::TypeKind;
  if (type.kind == Array) return sole_scalar_of(tree, tree[type.element]);
  if (type.kind == Numeric || type.kind == Atomic) return type.numeric.scalar;
  if (type.kind != Record || type.size == 0) return std::nullopt;
  std::optional<Scalar> common;
  for (const syntax::DeclId field : tree[type.record].members) {
    const std::optional<Scalar> own = sole_scalar_of(tree, tree.type_of(field));
    if (!own || common.value_or(*own) != own) return std::nullopt;
    common = own;
  }
  return common;
}

// What a kernel, with the functions that it calls, does with pointers and variables.
struct PointerUses {
  bool casts = false;
  bool drops_const = false;
  bool uses_program_variables = false;
  std::map<syntax::DeclId, int> other_than_loads;  // uses of a name, apart from those in `x = p[i]`

  PointerUses(const syntax::Tree& tree, syntax::DeclId kernel) {
    for_each_reachable_expr(tree, kernel, [&](const syntax::Expr& each) {
      if (each.kind == syntax::ExprKind::Name) note_name(tree, each.decl);
      if (each.kind == syntax::ExprKind::Cast) note_cast(tree, each);
    });
  }

  void note_name(const syntax::Tree& tree, syntax::DeclId name) {
    ++other_than_loads[name];
    const syntax::Type& type = tree.type_of(name);
    uses_program_variables |= tree[name].has_program_lifetime && !type.is_const &&
                              type.space == syntax::AddressSpace::Global;
  }

  void note_cast(const syntax::Tree& tree, const syntax::Expr& cast) {
    const syntax::Type& from = tree.type_of(cast.operands.at(0));
    if (cast.cast == syntax::CastKind::Load) {
      const syntax::Expr& loaded = tree[without_brackets(tree, cast.operands[0])];
      if (loaded.kind != syntax::ExprKind::Index) return;
      const syntax::Expr& base = tree[as_written(tree, loaded.operands.at(0))];
      if (base.kind == syntax::ExprKind::Name) --other_than_loads[base.decl];
    } else if (from.kind == syntax::TypeKind::Pointer && cast.cast != syntax::CastKind::ToBool) {
      const syntax::Type& to = tree[cast.type];
      casts = true;
      drops_const |= tree[from.element].is_const &&
                     (to.kind != syntax::TypeKind::Pointer || !tree[to.element].is_const);
    }
  }
};

capture::Parameter describe_parameter(const syntax::Tree& tree, syntax::DeclId id,
                                      const syntax::Type* viewed_as, PointerUses& uses) {
  using enum syntax::TypeKind;
  const syntax::Type& type = tree.type_of(id);
  capture::Parameter parameter{tree[id].name, capture::Takes::Value};
  const syntax::Type& element = type.kind == Pointer ? tree[type.element] : type;
  if (const auto scalar = sole_scalar_of(tree, viewed_as != nullptr ? *viewed_as : element))
    parameter.type =
        element.kind == Numeric && viewed_as == nullptr ? element.numeric : NumericType{*scalar};
  if (type.kind == Pointer) {
    const bool is_local = element.space == syntax::AddressSpace::Local;
    parameter.takes = is_local ? capture::Takes::LocalMemory : capture::Takes::Buffer;
    // A cast may show the padding of 3-vectors.
    if (uses.casts) parameter.type.width = static_cast<int>(parameter.type.stored_lanes());
    parameter.is_never_written = element.space == syntax::AddressSpace::Constant ||
                                 (element.is_const && !uses.drops_const) ||
                                 uses.other_than_loads[id] == 0;
  } else if (type.kind == Image || type.kind == Sampler || type.kind == Unsupported) {
    parameter.takes = capture::Takes::OtherObject;
    parameter.is_never_written = type.kind == Image && type.access == syntax::ImageAccess::ReadOnly;
  }
  return parameter;
}

capture::Signature signature_in(const syntax::Tree& tree, syntax::DeclId kernel) {
  PointerUses uses(tree, kernel);
  // Programs often pass bytes, and cast them to what they are.
  std::optional<oracle::inference::Dataflow> flow;
  if (uses.casts) flow.emplace(tree, kernel);
  capture::Signature signature{tree[kernel].name, {}, uses.uses_program_variables};
  for (const syntax::DeclId id : tree[kernel].members) {
    const size_t position = signature.parameters.size();
    signature.parameters.push_back(
        describe_parameter(tree, id, flow ? flow->role(position).viewed_as : nullptr, uses));
  }
  return signature;
}

}  // namespace

capture::SourceReader source_reader(syntax::Frontend& frontend) {
  using capture::SourceText;
  using capture::protocol::Device;
  const auto kernels = [&frontend](const SourceText& source, const Device& device) {
    const Case test{KernelRun{.source = source.text, .options = source.options}};
    const auto tree = parse_source(frontend, test, capabilities_of_captured(device)).parsed.tree;
    std::optional<std::vector<capture::Signature>> found;
    if (!tree) return found;
    found.emplace();
    for (const syntax::DeclId kernel : kernels_of(*tree))
      found->push_back(signature_in(*tree, kernel));
    return found;
  };
  const auto preprocess = [&frontend](const SourceText& source, const Device& device) {
    return frontend.preprocess(source.text, source.options, capabilities_of_captured(device)).text;
  };
  return {kernels, preprocess};
}

}  // namespace clhunt::diagnosis
