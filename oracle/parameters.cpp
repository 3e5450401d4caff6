#include "oracle/parameters.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "testcase/input_error.hpp"
#include "testcase/prototype.hpp"

namespace clhunt::oracle {
namespace {

std::string list_names(const syntax::Tree& tree, const std::vector<syntax::DeclId>& ids) {
  std::string list;
  for (const syntax::DeclId id : ids) list += (list.empty() ? "" : ", ") + tree[id].name;
  return list.empty() ? "none" : list;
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
  for (const syntax::DeclId kernel : kernels) {
    if (tree[kernel].name == name) return kernel;
  }
  const std::string trouble =
      name.empty() ? "there are several kernels" : fmt::format("there is no kernel {}", name);
  throw InputError(
      fmt::format("{}; choose with --kernel among: {}", trouble, list_names(tree, kernels)));
}

std::vector<const Argument*> match_arguments(const syntax::Tree& tree, syntax::DeclId kernel,
                                             const KernelRun& test) {
  const std::vector<syntax::DeclId>& parameters = tree[kernel].members;
  std::vector<const Argument*> matched(parameters.size());
  for (const Argument& argument : test.arguments) {
    const auto named = std::ranges::find_if(
        parameters, [&](syntax::DeclId id) { return tree[id].name == argument.name; });
    const size_t index = testcase::position_of(argument.name).value_or(named - parameters.begin());
    if (index >= matched.size()) {
      throw InputError(fmt::format("the kernel {} has no parameter {}; its parameters are: {}",
                                   tree[kernel].name, argument.name, list_names(tree, parameters)));
    }
    if (matched[index] != nullptr) {
      throw InputError(
          fmt::format("the parameter {} has two arguments", tree[parameters[index]].name));
    }
    matched[index] = &argument;
  }
  return matched;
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
