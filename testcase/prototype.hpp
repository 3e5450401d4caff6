// The kernels of a source and their parameters, from the lexer alone, so that arguments can be
// bound where there is no Clang.
//
// An argument is named after its parameter. Where macros hide the names it may be called `#0`,
// `#1`, ... instead, and then binds to the parameter at that position.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "testcase/case.hpp"

namespace clhunt::testcase {

struct Parameter {
  std::string name;
  bool read_only = false;  // points to const or constant data, or is a read_only image
  bool pointer = false;
  bool local = false;               // points to local memory
  std::optional<NumericType> type;  // of the value or of what it points to, if spelled out
  bool operator==(const Parameter&) const = default;
};

struct KernelPrototype {
  std::string name;
  std::vector<Parameter> parameters;
  // False where a macro or an #if stands in the list, so that the compiler may see another one.
  bool certain = true;
  bool operator==(const KernelPrototype&) const = default;
};

// The macros of the source and of the options that hold the keyword `kernel`, also by way of
// others.
std::set<std::string> kernel_macros(std::string_view source, std::string_view options = {});

// The definitions in source order, one for each #if variant. Kernels that macros make are missed.
std::vector<KernelPrototype> find_kernels(std::string_view source);

// The argument that has this parameter's name, or else its position. Null if there is none.
const Argument* argument_for(const KernelRun& test, std::string_view parameter, size_t position);
// That of each parameter. Throws InputError for an argument that is left over.
std::vector<const Argument*> match_arguments(const KernelPrototype& kernel, const KernelRun& test);

struct Binding {
  size_t argument;  // an index into KernelRun::arguments
  bool read_only;   // as in Parameter; false where that is not certain
  bool operator==(const Binding&) const = default;
};

// One binding for each parameter of the case's kernel, in the parameters' order: as the syntax
// tree has bound them, or else by the tokens.
// Where those hide the parameters, named arguments bind in the order in which the case lists them.
// Throws InputError for a parameter without an argument, and for an argument without a parameter.
std::vector<Binding> bind_arguments(const KernelRun& test);

}  // namespace clhunt::testcase
