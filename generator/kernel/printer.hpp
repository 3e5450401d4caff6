// The tree as OpenCL C, indented, with only the brackets that a careful person would write.
#pragma once

#include <string>
#include <string_view>

#include "generator/kernel/tree.hpp"

namespace clhunt::generator {

std::string print(const TranslationUnit& program);
std::string print(const Expr& expr);

// "int4 a[2][3]"
std::string declarator(const Type& type, std::string_view name);

}  // namespace clhunt::generator
