// How a case's launch and arguments relate to a kernel's parameters.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "syntax/tree.hpp"
#include "testcase/case.hpp"

namespace clhunt::oracle {

// The kernel called `name`, or the only one if `name` is empty. Throws InputError.
syntax::DeclId choose_kernel(const syntax::Tree& tree, std::string_view name);

// For each parameter its argument, by name or by position, or null. Throws InputError for an
// argument that belongs to no parameter.
std::vector<const Argument*> match_arguments(const syntax::Tree& tree, syntax::DeclId kernel,
                                             const KernelRun& test);

// Puts the arguments in the order of the parameters and drops those that have none. If none is
// missing, the runner and the exports need not read the parameters from the tokens.
void bind_to_tree(const syntax::Tree& tree, syntax::DeclId kernel, KernelRun& test);

// Throws InputError if the parameter cannot take the argument.
void check_fit(const syntax::Tree& tree, syntax::DeclId parameter, const Argument& argument);

std::optional<std::array<size_t, 3>> required_group_size(const syntax::Tree& tree,
                                                         syntax::DeclId kernel);
std::optional<size_t> required_sub_group_size(const syntax::Tree& tree, syntax::DeclId kernel);

}  // namespace clhunt::oracle
