#include "capture/programs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "process/wire.hpp"
#include "testcase/input_error.hpp"
#include "testcase/options.hpp"
#include "testcase/prototype.hpp"
#include "testcase/spirv.hpp"

namespace clhunt::capture {
namespace {

using protocol::ProgramId;
using testcase::append_option;
using testcase::Option;
using testcase::split_options;

bool may_stand_in_file(const Option& option) try {
  testcase::check_options(option.written);
  return true;
} catch (const InputError&) {
  return false;
}

void keep_allowed_options(Program& program) {
  std::string allowed;
  std::string others;
  for (const Option& option : split_options(program.source.options))
    append_option(may_stand_in_file(option) ? allowed : others, option.written);
  if (!others.empty()) {
    program.full_options = program.source.options;
    program.remarks.push_back(fmt::format(
        "A case file may not hold the build options {}; give all options with --options: {}",
        others, program.source.options));
  }
  program.source.options = allowed;
}

void add_new_options(std::string& options, std::string_view more, bool with_macros) {
  for (const Option& option : split_options(more)) {
    const bool is_macro = option.flag == "-D" || option.flag == "-U";
    if ((with_macros || !is_macro) && std::ranges::count(split_options(options), option) == 0)
      append_option(options, option.written);
  }
}

std::vector<Signature> kernels_by_lexer(const std::string& source) {
  std::vector<Signature> kernels;
  for (const testcase::KernelPrototype& found : testcase::find_kernels(source)) {
    Signature& kernel = kernels.emplace_back(Signature{found.name});
    if (!found.certain) continue;
    for (const testcase::Parameter& each : found.parameters) {
      const Takes takes = !each.pointer ? Takes::Unknown
                          : each.local  ? Takes::LocalMemory
                                        : Takes::Buffer;
      kernel.parameters.push_back(
          {each.name, takes, each.type.value_or(NumericType{Scalar::UChar})});
    }
  }
  return kernels;
}

}  // namespace

Signature Program::signature_of(const std::string& kernel, size_t parameters) const {
  const auto fits = [&](const Signature& each) {
    return each.name == kernel && each.parameters.size() == parameters;
  };
  Signature signature = std::ranges::count_if(kernels, fits) == 1
                            ? *std::ranges::find_if(kernels, fits)
                            : Signature{kernel, std::vector<Parameter>(parameters)};
  for (size_t position = 0; position < parameters; ++position) {
    std::string& name = signature.parameters[position].name;
    if (name.empty()) name = fmt::format("#{}", position);
  }
  return signature;
}

bool Program::has_source_of(const std::string& kernel) const {
  const bool may_be_other = is_fallback && is_parsed && !kernel.empty();
  return !units.empty() &&
         (!may_be_other || std::ranges::count(kernels, kernel, &Signature::name) != 0);
}

protocol::DeviceId Programs::add(const protocol::Device& device) {
  const auto is_same = [&](const protocol::Device& known) {
    return known.library == device.library && known.name == device.name;
  };
  const auto index = std::ranges::find_if(devices_, is_same) - devices_.begin();
  if (index == std::ssize(devices_)) devices_.push_back(device);
  return static_cast<protocol::DeviceId>(index + 1);
}

ProgramId Programs::add(const protocol::FromSource& request) {
  Program program{.route = request.is_object ? BuildRoute::CompileThenLink : BuildRoute::Direct,
                  .device = request.device};
  if (request.module) return add_module(std::move(program), request);
  program.units = {with_includes(request, program.remarks)};
  return intern(std::move(program));
}

ProgramId Programs::add_module(Program program, const protocol::FromSource& request) try {
  const testcase::ModuleFacts facts = testcase::read_module(request.text);
  program.units = {{testcase::prototypes_of(facts), request.options}};
  program.module = {request.module.value(), request.text};
  if (facts.has_specialisation_constants)
    program.remarks.emplace_back("The module's specialisation constants have their defaults here");
  return intern(std::move(program));
} catch (const InputError& error) {
  return intern({.remarks = {std::string("its module cannot be read: ") + error.what()}});
}

ProgramId Programs::add(const protocol::FromLink& request) {
  Program linked{.route = BuildRoute::CompileThenLink};
  for (const ProgramId id : request.inputs) {
    if (id == ProgramId::None) return add(protocol::WithoutSource{});
    const Program& input = (*this)[id];
    if (input.units.empty()) return id;
    if (input.module && request.inputs.size() > 1)
      return intern({.remarks = {"it links a SPIR-V module with other programs"}});
    linked.module = input.module;
    linked.units.insert(linked.units.end(), input.units.begin(), input.units.end());
    linked.device = input.device;
  }
  // A case has one set of options. The linker's own about arithmetic are the compiler's too.
  for (const Option& option : split_options(request.options)) {
    if (option.flag == "-create-library" || option.flag == "-enable-link-options") continue;
    add_new_options(linked.units.at(0).options, option.written, true);
    linked.remarks.push_back("The link option " + option.written + " became a build option");
  }
  return intern(std::move(linked));
}

ProgramId Programs::add(const protocol::FromBinary& request) {
  const auto found = binaries_.find(request.digest);
  if (found == binaries_.end()) return ProgramId::None;
  const Program& original = (*this)[found->second.program];
  if (original.units.empty()) return found->second.program;
  return intern({.units = original.units,
                 .route = BuildRoute::ThroughBinary,
                 .device = original.device,
                 .is_fallback = original.is_fallback || found->second.is_fallback,
                 .module = original.module});
}

ProgramId Programs::add(const protocol::WithoutSource& request) {
  return intern(
      {.remarks = {request.is_binary
                       ? "it comes from a binary, and the program builds no source where that is "
                         "refused; if it keeps a cache of binaries, empty that and capture again"
                       : "it is built in, or was made by an extension"}});
}

void Programs::note(const protocol::IsBinaryOf& request) { binaries_[request.digest] = request; }

const protocol::Device* Programs::find(protocol::DeviceId id) const {
  return id == protocol::DeviceId::None ? nullptr : &devices_.at(static_cast<size_t>(id) - 1);
}

const Program& Programs::operator[](ProgramId id) const {
  return programs_.at(static_cast<size_t>(id) - 1);
}

ProgramId Programs::intern(Program program) {
  const std::string contents = process::encode(program.units) + process::encode(program.route) +
                               process::encode(program.device) + process::encode(program.remarks) +
                               (program.module ? process::encode(program.module->digest) : "");
  if (const auto known = by_contents_.find(contents); known != by_contents_.end())
    return known->second;
  if (!program.units.empty()) complete(program);
  programs_.push_back(std::move(program));
  return by_contents_[contents] = static_cast<ProgramId>(programs_.size());
}

void Programs::complete(Program& program) const {
  const protocol::Device* known = find(program.device);
  const protocol::Device device = known != nullptr ? *known : protocol::Device();
  program.source = program.units.front();
  if (program.units.size() > 1) {
    std::vector<std::string> texts;
    program.source.options.clear();
    for (const SourceText& unit : program.units) {
      const auto plain = reader_.preprocess ? reader_.preprocess(unit, device) : std::nullopt;
      texts.push_back(plain.value_or(unit.text));
      add_new_options(program.source.options, unit.options, !plain);
    }
    program.source.text = join_units(texts);
  }
  auto kernels =
      reader_.kernels && !program.module ? reader_.kernels(program.source, device) : std::nullopt;
  program.is_parsed = kernels.has_value();
  program.kernels = kernels ? std::move(*kernels) : kernels_by_lexer(program.source.text);
  if (program.units.size() > 1 && !program.is_parsed)
    program.remarks.emplace_back("The linked sources were joined into one, which may not build");
  keep_allowed_options(program);
}

}  // namespace clhunt::capture
