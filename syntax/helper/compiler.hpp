// The helper's way into Clang. Only this folder includes Clang's headers.
#pragma once

#include <string>
#include <string_view>

#include "syntax/helper/protocol.hpp"

namespace clang {
class ASTContext;
class Preprocessor;
}  // namespace clang

namespace clhunt::syntax::helper {

Reply serve(const Request& request);

// Adds the translation unit's declarations to `tree`.
void import_unit(clang::ASTContext& context, Tree& tree);

// Where `name` is in the tree's files. It is added if it is new.
uint32_t file_index(Tree& tree, std::string_view name);

// Reads the main file to its end, and prints it with only the source's own macros expanded.
std::string print_preprocessed(clang::Preprocessor& preprocessor);

// The text of Clang's opencl-c-base.h, which the build copies into the helper.
std::string_view base_header();

}  // namespace clhunt::syntax::helper
