#include <fmt/core.h>

#include <algorithm>

#include "capture/step.hpp"
#include "testcase/case_text.hpp"
#include "testcase/enum_names.hpp"
#include "testcase/header_lines.hpp"

namespace clhunt::capture {
namespace {

using protocol::Gap;

constexpr EnumNames<Gap, 7> kGapNames{
    {"is an SVM pointer", "is a pipe", "is an image in a format that cases do not have",
     "was not set, or was set through an extension such as USM", "was released before the launch",
     "is past the limit of 1 GiB for all arguments together",
     "is a device queue, or an object of an extension"}};

bool is_null_pointer(const protocol::Passed& passed, const Parameter& parameter) {
  if (parameter.takes != Takes::Buffer) return false;
  const auto* value = std::get_if<protocol::Value>(&passed);
  return value != nullptr ? std::ranges::count(value->bytes, 0) == std::ssize(value->bytes)
                          : std::holds_alternative<protocol::SizeOnly>(passed);
}

std::optional<Gap> gap_of(const protocol::Passed& passed, const Parameter& parameter) {
  if (const auto* gap = std::get_if<Gap>(&passed)) return *gap;
  const bool takes_object = parameter.takes != Takes::Unknown && parameter.takes != Takes::Value;
  if (takes_object && std::holds_alternative<protocol::Value>(passed) &&
      !is_null_pointer(passed, parameter))
    return Gap::UnknownObject;
  return std::nullopt;
}

// A program may pass any number of bytes.
Elements elements_for(NumericType wanted, size_t size, const Bytes& bytes = {}) {
  if (size % wanted.byte_size() != 0) wanted.width = 1;
  if (size % wanted.byte_size() != 0) wanted.scalar = Scalar::UChar;
  const size_t count = size / wanted.byte_size();
  return bytes.empty() ? Elements{wanted, count} : from_bytes(wanted, count, bytes);
}

Argument argument_for(const protocol::Passed& passed, const Parameter& parameter) {
  Argument argument{parameter.name};
  NumericType type = parameter.type;
  const protocol::Buffer* memory = protocol::buffer_of(passed);
  if (is_null_pointer(passed, parameter)) {
    argument.value = BufferArg{{{Scalar::UChar}, 0}};
  } else if (const auto* value = std::get_if<protocol::Value>(&passed)) {
    argument.value = ValueArg{elements_for(type, value->bytes.size(), value->bytes)};
  } else if (const auto* local = std::get_if<protocol::SizeOnly>(&passed)) {
    const Elements room = elements_for(type, local->size);
    argument.value = LocalArg{room.type, room.count};
  } else if (const auto* image = std::get_if<protocol::Image>(&passed)) {
    argument.value = ImageArg{
        image->kind, image->format, image->size,
        elements_for(pixel_type(image->format), memory->contents.size, memory->contents.bytes)};
  } else if (memory != nullptr) {
    // Another argument may see the padding.
    if (memory->placement) type.width = static_cast<int>(type.stored_lanes());
    argument.value = BufferArg{elements_for(type, memory->contents.size, memory->contents.bytes)};
  } else {
    argument.value = std::get<SamplerArg>(passed);
  }
  if (memory != nullptr) argument.placement = memory->placement;
  return argument;
}

void add_launch(const Step& step, const Signature& signature, KernelRun& run,
                testcase::DataFiles& files) {
  const protocol::Launch& launch = *step.launch;
  run.launch = {launch.global, launch.local, launch.offset, launch.local.empty()};
  if (std::ranges::count(launch.offset, 0) == std::ssize(launch.offset)) run.launch.offset.clear();
  for (size_t position = 0; position < launch.arguments.size(); ++position) {
    const protocol::Passed& passed = launch.arguments[position];
    const Parameter& parameter = signature.parameters.at(position);
    if (gap_of(passed, parameter)) continue;
    run.arguments.push_back(argument_for(passed, parameter));
    const protocol::Buffer* memory = protocol::buffer_of(passed);
    if (memory != nullptr && step.facts.has_inputs && !memory->is_covered &&
        memory->contents.bytes.empty())
      files.arguments[parameter.name] = data_file_name(memory->contents.digest);
  }
  for (const protocol::Output& output : step.outputs)
    files.got[signature.parameters.at(output.position).name] =
        data_file_name(output.contents.digest);
}

// Any kernel serves to show a failure of the whole program, so this takes the simplest.
std::string kernel_to_name(const Step& step, const Program& program) {
  if (std::ranges::count(program.kernels, step.facts.kernel, &Signature::name) != 0)
    return step.facts.kernel;
  const auto simplest = std::ranges::min_element(program.kernels, {}, [](const Signature& each) {
    return std::pair(std::ranges::count(each.parameters, Takes::OtherObject, &Parameter::takes),
                     each.parameters.size());
  });
  return simplest != program.kernels.end() ? simplest->name : "";
}

}  // namespace

std::optional<std::string> find_gap(const protocol::Launch& launch, const Signature& signature) {
  for (size_t position = 0; position < launch.arguments.size(); ++position) {
    const Parameter& parameter = signature.parameters.at(position);
    if (const std::optional<Gap> gap = gap_of(launch.arguments[position], parameter))
      return fmt::format("its argument {} {}", parameter.name, kGapNames.name(*gap));
  }
  if (launch.reaches_svm) return "it reaches SVM memory through clSetKernelExecInfo";
  return std::nullopt;
}

std::string describe(const Recorded& step) {
  switch (step.kind) {
    case protocol::StepKind::Build: return "a build";
    case protocol::StepKind::MakeBinary: return "the making of a program's binary";
    case protocol::StepKind::CreateKernel:
      return "the creation of " +
             (step.kernel.empty() ? "a program's kernels" : "the kernel " + step.kernel);
    case protocol::StepKind::Launch: break;
  }
  return fmt::format("launch {} of {}", step.number, step.kernel);
}

std::string case_text(const Step& step, const Program& program) {
  Case test{KernelRun{.kernel = step.launch ? step.facts.kernel : kernel_to_name(step, program),
                      .options = program.source.options,
                      .route = step.facts.kind == protocol::StepKind::MakeBinary
                                   ? BuildRoute::ThroughBinary
                                   : program.route}};
  KernelRun& run = test.run();
  testcase::DataFiles files;
  if (program.module) files.module = module_file_name(program.module->digest);
  if (step.launch)
    add_launch(step, program.signature_of(run.kernel, step.launch->arguments.size()), run, files);
  // A unit that is compiled to be linked may have no kernel, and a case needs one.
  const bool needs_kernel = run.kernel.empty();
  if (needs_kernel) run.kernel = "clhunt_nothing";

  constexpr EnumNames<Fate, 4> kFates{{"finished", "failed", "in flight", "not started"}};
  test.notes = {{"origin", fmt::format("clhunt capture: {}, {}", describe(step.facts),
                                       kFates.name(step.facts.fate))}};
  if (program.is_fallback)
    test.notes.push_back({"note", "The source is what the program builds without its binary"});
  for (const auto* remarks : {&program.remarks, &step.remarks}) {
    for (const std::string& remark : *remarks) test.notes.push_back({"note", remark});
  }
  if (step.launch && !step.facts.has_inputs)
    test.notes.push_back({"note", "The launch's input data is missing, and zeros stand for it"});
  // With the end of the header marked, the source need not be searched at each launch.
  return testcase::format_case(test, files) +
         testcase::format_header_line(testcase::kKeyNames.name(testcase::Key::Source), "") +
         program.source.text + (needs_kernel ? "\nkernel void clhunt_nothing(void) {}\n" : "");
}

}  // namespace clhunt::capture
