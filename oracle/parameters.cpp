#include "oracle/parameters.hpp"

#include <fmt/core.h>

#include "testcase/input_error.hpp"
#include "testcase/prototype.hpp"
#include "testcase/shared_memory.hpp"

namespace clhunt::oracle {
namespace {

bool only_reads(const syntax::Tree& tree, const syntax::Type& type) {
  if (type.kind == syntax::TypeKind::Image) return type.access == syntax::ImageAccess::ReadOnly;
  return type.kind == syntax::TypeKind::Pointer &&
         (tree[type.element].is_const ||
          tree[type.element].space == syntax::AddressSpace::Constant);
}

// What the parameter takes, unless `argument` is such a thing.
std::optional<std::string> misfit(const syntax::Tree& tree, const syntax::Type& type,
                                  const Argument& argument) {
  const auto unless = [](bool fits, std::string wanted) {
    return fits ? std::nullopt : std::optional(std::move(wanted));
  };
  switch (type.kind) {
    case syntax::TypeKind::Pointer:
      if (tree[type.element].space == syntax::AddressSpace::Local) {
        const auto* local = std::get_if<LocalArg>(&argument.value);
        return unless(local != nullptr && local->count != 0,
                      "local memory, such as `local int[8]`");
      }
      return unless(std::holds_alternative<BufferArg>(argument.value),
                    "a buffer, such as `int[8] 0`");
    case syntax::TypeKind::Image: {
      const auto* image = std::get_if<ImageArg>(&argument.value);
      return unless(image != nullptr && image->kind == type.image, "an image of that kind");
    }
    case syntax::TypeKind::Sampler:
      return unless(std::holds_alternative<SamplerArg>(argument.value), "a sampler");
    default: {
      const auto* value = std::get_if<ValueArg>(&argument.value);
      return unless(value != nullptr && value->data.byte_size() == type.size,
                    fmt::format("a value of {} bytes", type.size));
    }
  }
}

}  // namespace

syntax::DeclId choose_kernel(const syntax::Tree& tree, std::string_view name) {
  const std::vector<syntax::DeclId> kernels = kernels_of(tree);
  if (kernels.empty()) throw InputError("the source defines no kernel");
  if (name.empty() && kernels.size() == 1) return kernels.front();
  std::string names;
  for (const syntax::DeclId kernel : kernels) {
    if (tree[kernel].name == name) return kernel;
    names += (names.empty() ? "" : ", ") + tree[kernel].name;
  }
  const std::string trouble =
      name.empty() ? "there are several kernels" : fmt::format("there is no kernel {}", name);
  throw InputError(fmt::format("{}; choose with --kernel among: {}", trouble, names));
}

std::vector<const Argument*> match_arguments(const syntax::Tree& tree, syntax::DeclId kernel,
                                             const KernelRun& test) {
  testcase::KernelPrototype prototype{tree[kernel].name};
  for (const syntax::DeclId id : tree[kernel].members)
    prototype.parameters.push_back({tree[id].name});
  return testcase::match_arguments(prototype, test);
}

void bind_to_tree(const syntax::Tree& tree, syntax::DeclId kernel, KernelRun& test) {
  const std::vector<syntax::DeclId>& parameters = tree[kernel].members;
  std::vector<Argument> bound;
  for (size_t position = 0; position < parameters.size(); ++position) {
    const Argument* given = testcase::argument_for(test, tree[parameters[position]].name, position);
    if (given != nullptr)
      bound.emplace_back(*given).read_only = only_reads(tree, tree.type_of(parameters[position]));
  }
  if (bound.size() < parameters.size()) {
    for (Argument& argument : bound) argument.read_only.reset();
  }
  test.arguments = std::move(bound);
  testcase::settle_shared_memory(test.arguments);
  std::erase_if(test.got, [&](const Output& got) { return !find_argument(test, got.name); });
}

void check_fit(const syntax::Tree& tree, syntax::DeclId parameter, const Argument& argument) {
  const syntax::Type& type = tree.type_of(parameter);
  if (const auto wanted = misfit(tree, type, argument)) {
    throw InputError(fmt::format("the argument {} does not fit its parameter: {} takes {}",
                                 argument.name, type.spelling, *wanted));
  }
}

std::optional<std::array<size_t, 3>> required_group_size(const syntax::Tree& tree,
                                                         syntax::DeclId kernel) {
  for (const syntax::Attribute& attribute : tree[kernel].attributes) {
    if (attribute.name == "reqd_work_group_size") {
      return {{attribute.arguments.at(0), attribute.arguments.at(1), attribute.arguments.at(2)}};
    }
  }
  return std::nullopt;
}

std::optional<size_t> required_sub_group_size(const syntax::Tree& tree, syntax::DeclId kernel) {
  for (const syntax::Attribute& attribute : tree[kernel].attributes) {
    if (attribute.name == "intel_reqd_sub_group_size") return attribute.arguments.at(0);
  }
  return std::nullopt;
}

}  // namespace clhunt::oracle
