// What a SPIR-V binary says about itself. `spirv-val` does the validating.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "testcase/case.hpp"

namespace clhunt::testcase {

struct ModuleParameter {
  enum class Kind : uint8_t { Value, Buffer, Local, Image, Sampler };

  std::string name;
  Kind kind = Kind::Value;
  std::optional<NumericType> type;  // of the value, or of what it points to
};

struct ModuleKernel {
  std::string name;
  std::vector<ModuleParameter> parameters;
};

struct ModuleFacts {
  std::string version;  // "1.2"
  std::vector<std::string> extensions;
  std::vector<ModuleKernel> kernels;
  bool has_specialisation_constants = false;
};

// By its first word.
bool is_module(std::string_view bytes);
// Throws InputError.
ModuleFacts read_module(std::string_view bytes);

// Its kernels in OpenCL C, with empty bodies. They stand for the source of a case that has none.
std::string prototypes_of(const ModuleFacts& module);

// Throws InputError unless the module has the case's kernel, and the arguments fit it.
void check_fits_module(const KernelRun& test);

// For work that reads or edits the source, such as "reduced". Throws InputError for a module.
void require_source(const Case& test, std::string_view work);

}  // namespace clhunt::testcase
