#include "testcase/spirv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <span>
#include <spirv/unified1/spirv.hpp11>

#include "testcase/input_error.hpp"
#include "testcase/prototype.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

using ModuleWords = std::span<const uint32_t>;
using Takes = ModuleParameter::Kind;

constexpr size_t kModuleHeaderWords = 5;

std::string string_in(ModuleWords words) {
  const auto* text = reinterpret_cast<const char*>(words.data());
  return {text, ::strnlen(text, words.size_bytes())};
}

// SPIR-V's integers have no sign.
std::optional<NumericType> scalar_of_width(uint32_t bits, bool floating) {
  const auto found = std::ranges::find_if(kScalars, [&](Scalar scalar) {
    return is_floating(scalar) == floating && bit_width(scalar) == static_cast<int>(bits);
  });
  return found == kScalars.end() ? std::nullopt : std::optional(NumericType{*found});
}

class ModuleReader {
 public:
  // `words` follow the opcode.
  void read(spv::Op opcode, ModuleWords words) {
    const auto word = [&](size_t at) {
      if (at >= words.size()) throw InputError("the SPIR-V module has a damaged instruction");
      return words[at];
    };
    const auto text_from = [&](size_t at) {
      return word(at) != 0 ? string_in(words.subspan(at)) : "";
    };
    using enum spv::Op;
    switch (opcode) {
      case OpExtension: facts_.extensions.push_back(text_from(0)); break;
      case OpEntryPoint:
        if (word(0) == static_cast<uint32_t>(spv::ExecutionModel::Kernel))
          entries_.emplace_back(word(1), text_from(2));
        break;
      case OpName: names_[word(0)] = text_from(1); break;
      case OpDecorate:
        facts_.has_specialisation_constants |=
            word(1) == static_cast<uint32_t>(spv::Decoration::SpecId);
        break;
      case OpTypeInt:
      case OpTypeFloat:
        types_[word(0)].type = scalar_of_width(word(1), opcode == OpTypeFloat);
        break;
      case OpTypeVector:
        if (const auto lane = types_[word(1)].type;
            lane && std::ranges::count(kVectorWidths, word(2)))
          types_[word(0)].type = NumericType{lane->scalar, static_cast<int>(word(2))};
        break;
      case OpTypeImage: types_[word(0)].kind = Takes::Image; break;
      case OpTypeSampler: types_[word(0)].kind = Takes::Sampler; break;
      case OpTypePointer: types_[word(0)] = pointer_to(types_[word(2)], word(1)); break;
      case OpFunction: function_ = word(1); break;
      case OpFunctionParameter: add_parameter(types_[word(0)], names_[word(1)]); break;
      default: break;
    }
  }

  ModuleFacts facts() && {
    for (auto& [function, name] : entries_) {
      if (is_identifier(name)) facts_.kernels.push_back({std::move(name), parameters_[function]});
    }
    return std::move(facts_);
  }

 private:
  static ModuleParameter pointer_to(const ModuleParameter& pointee, uint32_t space) {
    // A struct that is passed by value.
    if (space == static_cast<uint32_t>(spv::StorageClass::Function)) return {};
    const bool is_local = space == static_cast<uint32_t>(spv::StorageClass::Workgroup);
    return {"", is_local ? Takes::Local : Takes::Buffer,
            pointee.kind == Takes::Value ? pointee.type : std::nullopt};
  }

  void add_parameter(ModuleParameter parameter, const std::string& name) {
    std::vector<ModuleParameter>& all = parameters_[function_];
    const bool is_usable = is_identifier(name) && !name.starts_with("arg") &&
                           std::ranges::count(all, name, &ModuleParameter::name) == 0;
    parameter.name = is_usable ? name : fmt::format("arg{}", all.size());
    all.push_back(std::move(parameter));
  }

  ModuleFacts facts_;
  std::vector<std::pair<uint32_t, std::string>> entries_;
  // By id.
  std::map<uint32_t, std::string> names_;
  std::map<uint32_t, ModuleParameter> types_;
  std::map<uint32_t, std::vector<ModuleParameter>> parameters_;
  uint32_t function_ = 0;
};

std::string declaration_of(const ModuleParameter& parameter) {
  const std::string pointee = name_of(parameter.type.value_or(NumericType{Scalar::UChar}));
  switch (parameter.kind) {
    case Takes::Buffer: return fmt::format("global {}* {}", pointee, parameter.name);
    case Takes::Local: return fmt::format("local {}* {}", pointee, parameter.name);
    case Takes::Image: return "image_t " + parameter.name;
    case Takes::Sampler: return "sampler_t " + parameter.name;
    case Takes::Value: break;
  }
  return (parameter.type ? pointee : "struct_t") + ' ' + parameter.name;
}

bool fits_parameter(const Argument& argument, const ModuleParameter& parameter) {
  const auto* value = std::get_if<ValueArg>(&argument.value);
  switch (parameter.kind) {
    case Takes::Buffer: return std::holds_alternative<BufferArg>(argument.value);
    case Takes::Local: return std::holds_alternative<LocalArg>(argument.value);
    case Takes::Image: return std::holds_alternative<ImageArg>(argument.value);
    case Takes::Sampler: return std::holds_alternative<SamplerArg>(argument.value);
    case Takes::Value: break;
  }
  return value != nullptr &&
         (!parameter.type || parameter.type->byte_size() == value->data.byte_size());
}

}  // namespace

bool is_module(std::string_view bytes) { return bytes.starts_with("\x03\x02\x23\x07"); }

ModuleFacts read_module(std::string_view bytes) {
  if (!is_module(bytes)) throw InputError("it is no little-endian SPIR-V binary");
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
  constexpr const char* kCutShort = "the SPIR-V module is cut short";
  if (bytes.size() % sizeof(uint32_t) != 0 || words.size() < kModuleHeaderWords)
    throw InputError(kCutShort);

  ModuleReader reader;
  for (ModuleWords rest = ModuleWords(words).subspan(kModuleHeaderWords); !rest.empty();) {
    const size_t length = rest.front() >> spv::WordCountShift;
    if (length == 0 || length > rest.size()) throw InputError(kCutShort);
    reader.read(static_cast<spv::Op>(rest.front() & spv::OpCodeMask), rest.subspan(1, length - 1));
    rest = rest.subspan(length);
  }
  ModuleFacts facts = std::move(reader).facts();
  facts.version = fmt::format("{}.{}", words[1] >> 16 & 0xff, words[1] >> 8 & 0xff);
  return facts;
}

std::string prototypes_of(const ModuleFacts& module) {
  std::string text = "// The kernels of the SPIR-V module. This text is not compiled.\n";
  for (const ModuleKernel& kernel : module.kernels) {
    std::vector<std::string> parameters(kernel.parameters.size());
    std::ranges::transform(kernel.parameters, parameters.begin(), declaration_of);
    text += fmt::format("kernel void {}({}) {{}}\n", kernel.name, fmt::join(parameters, ", "));
  }
  return text;
}

void check_fits_module(const KernelRun& test) {
  const ModuleFacts module = read_module(test.module);
  const auto kernel = std::ranges::find(module.kernels, test.kernel, &ModuleKernel::name);
  if (kernel == module.kernels.end())
    throw InputError("the module has no kernel called " + test.kernel);
  const std::vector<Binding> bindings = bind_arguments(test);
  if (bindings.size() != kernel->parameters.size()) {
    throw InputError(fmt::format("the module's kernel {} takes {} arguments, and {} are given",
                                 test.kernel, kernel->parameters.size(), bindings.size()));
  }
  for (size_t position = 0; position < bindings.size(); ++position) {
    const Argument& argument = test.arguments[bindings[position].argument];
    if (fits_parameter(argument, kernel->parameters[position])) continue;
    throw InputError(fmt::format("the argument {} does not fit the module's parameter `{}`",
                                 argument.name, declaration_of(kernel->parameters[position])));
  }
}

void require_source(const Case& test, std::string_view work) {
  if (!test.is_kernel() || test.run().module.empty()) return;
  throw InputError(fmt::format(
      "a SPIR-V module has no source, so it cannot be {}; the manual's page on SPIR-V shows "
      "spirv-reduce",
      work));
}

}  // namespace clhunt::testcase
