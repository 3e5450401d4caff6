#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "testcase/argument_text.hpp"
#include "testcase/case_text.hpp"
#include "testcase/formats/c_api_export.hpp"
#include "testcase/formats/c_data.hpp"
#include "testcase/formats/c_runtime.hpp"
#include "testcase/formats/export.hpp"
#include "testcase/printing.hpp"
#include "testcase/prototype.hpp"
#include "testcase/shared_memory.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

// The parts of the program that depend on the case.
struct CProgram {
  std::string data;
  std::string setup;
  std::string checks;
  std::string cleanup;
  CDataFiles files;
  // The variables of the objects in shared memory, by block, offset and size.
  std::map<std::tuple<size_t, size_t, size_t>, std::string> shared;
  bool guarded = false;
  bool has_views = false;
  bool has_values = false;
  bool has_buffers = false;
  bool has_guarded_buffers = false;
  bool has_images = false;
  bool compares = false;

  bool has_arrays() const { return has_values || has_buffers || has_guarded_buffers || has_images; }
};

struct CArgument {
  size_t index;
  std::string name;
  std::string variable;
};

std::string cl_constant(std::string_view prefix, std::string_view name) {
  return upper_case(fmt::format("CL_{}{}", prefix, name));
}

std::string c_sizes(const std::vector<size_t>& sizes) {
  std::string list;
  for (const size_t size : sizes) list += fmt::format("{}{}", list.empty() ? "" : ", ", size);
  return '{' + list + '}';
}

void set_c_argument(CProgram& program, const CArgument& argument, std::string_view size,
                    std::string_view pointer) {
  program.setup += fmt::format("  check(clSetKernelArg(kernel, {}, {}, {}), \"clSetKernelArg\");\n",
                               argument.index, size, pointer);
}

void add_c_memory(CProgram& program, const CArgument& argument, const std::string& creation) {
  program.setup += fmt::format("  cl_mem mem{} = {};\n", argument.index, creation);
  set_c_argument(program, argument, "sizeof(cl_mem)", fmt::format("&mem{}", argument.index));
  program.cleanup += fmt::format("  clReleaseMemObject(mem{});\n", argument.index);
}

void add_c_argument(CProgram& program, const CArgument& argument, const ValueArg& value) {
  program.has_values = true;
  program.data += '\n' + c_array(argument.variable, argument.name, value.data, program.files);
  program.setup +=
      fmt::format("  set_value(kernel, {}, &{});\n", argument.index, argument.variable);
}

void add_c_argument(CProgram& program, const CArgument& argument, const BufferArg& buffer) {
  if (buffer.data.count == 0) return set_c_argument(program, argument, "sizeof(cl_mem)", "NULL");
  (program.guarded ? program.has_guarded_buffers : program.has_buffers) = true;
  program.data += '\n' + c_array(argument.variable, argument.name, buffer.data, program.files);
  add_c_memory(
      program, argument,
      fmt::format("make_{}buffer(&{})", program.guarded ? "guarded_" : "", argument.variable));
  if (!program.guarded) return;
  program.checks += fmt::format("  wrong += count_stray_writes(&{}, mem{});\n", argument.variable,
                                argument.index);
}

void add_c_argument(CProgram& program, const CArgument& argument, const LocalArg& local) {
  set_c_argument(program, argument, std::to_string(local.count * local.type.byte_size()), "NULL");
}

void add_c_argument(CProgram& program, const CArgument& argument, const ImageArg& image) {
  using enum ImageKind;
  program.has_images = true;
  program.data += '\n' + c_array(argument.variable, argument.name, image.data, program.files);
  const auto [width, height, depth] = image.size;
  std::string shape = fmt::format(".image_width = {}", width);
  if (image.kind == Image2d || image.kind == Image3d || image.kind == Image2dArray)
    shape += fmt::format(", .image_height = {}", height);
  if (image.kind == Image3d) shape += fmt::format(", .image_depth = {}", depth);
  if (image.kind == Image1dArray) shape += fmt::format(", .image_array_size = {}", height);
  if (image.kind == Image2dArray) shape += fmt::format(", .image_array_size = {}", depth);
  if (image.kind == Image1dBuffer) {
    program.has_buffers = true;
    shape += fmt::format(", .buffer = make_buffer(&{})", argument.variable);
  }
  program.setup += fmt::format(
      "  cl_image_format format{0} = {{{1}, {2}}};\n  cl_image_desc shape{0} = {{.image_type = "
      "{3}, {4}}};\n",
      argument.index, cl_constant("", kChannelOrderNames.name(image.format.order)),
      cl_constant("", kChannelTypeNames.name(image.format.type)),
      cl_constant("MEM_OBJECT_", kImageKindNames.name(image.kind)), shape);
  add_c_memory(
      program, argument,
      fmt::format("make_image(&{0}, format{1}, shape{1})", argument.variable, argument.index));
}

void add_c_argument(CProgram& program, const CArgument& argument, const SamplerArg& sampler) {
  program.setup += fmt::format(
      "  cl_sampler {} =\n      clCreateSampler(context, {}, {}, {}, &error);\n  check(error, "
      "\"clCreateSampler\");\n",
      argument.variable, sampler.normalized ? "CL_TRUE" : "CL_FALSE",
      cl_constant("ADDRESS_", kAddressingNames.name(sampler.addressing)),
      cl_constant("FILTER_", kFilterNames.name(sampler.filter)));
  set_c_argument(program, argument, "sizeof(cl_sampler)", '&' + argument.variable);
  program.cleanup += fmt::format("  clReleaseSampler({});\n", argument.variable);
}

void add_c_comparison(CProgram& program, const CArgument& names, const Argument& argument,
                      const Expectation& expectation) {
  const auto* image = std::get_if<ImageArg>(&argument.value);
  program.compares = true;
  program.data += c_expected(names.variable, *memory_of(argument), expectation, program.files);
  program.checks += fmt::format(
      "  wrong += count_wrong(&{0}, &{0}_expected, mem{1}, {2});\n", names.variable, names.index,
      image != nullptr ? "(size_t[])" + c_sizes({image->size.begin(), image->size.end()}) : "NULL");
}

// The arguments are settled, so a placement's block is an index into what find_shared_memory gives.
void add_c_shared(CProgram& program, const CArgument& names, const Argument& argument,
                  const Placement& place, const KernelRun& test) {
  const Elements& data = *memory_of(argument);
  std::string& object = program.shared[{place.block, place.offset, data.byte_size()}];
  const auto* image = std::get_if<ImageArg>(&argument.value);
  if (image != nullptr && object.empty()) {
    object = fmt::format("mem{}", names.index);
    return add_c_argument(program, names, *image);
  }
  // Its values are those of the whole.
  program.data +=
      '\n' + c_array(names.variable, names.name, {data.type, data.count, {0}}, program.files);
  program.setup += fmt::format("  (void){};\n", names.variable);
  const SharedMemory shared = find_shared_memory(test.arguments).at(place.block);
  std::string& whole = program.shared[{place.block, 0, shared.size}];
  if (whole.empty()) {
    whole = fmt::format("shared{}", place.block);
    program.has_buffers = true;
    program.data +=
        '\n' + c_array(whole + "_data", whole, contents_of(shared, test.arguments), program.files);
    program.setup += fmt::format("  cl_mem {0} = make_buffer(&{0}_data);\n", whole);
    program.cleanup += fmt::format("  clReleaseMemObject({});\n", whole);
  }
  if (object.empty()) {
    program.has_views = true;
    object = fmt::format("mem{}", names.index);
    return add_c_memory(
        program, names,
        fmt::format("make_view({}, {}, {})", whole, place.offset, data.byte_size()));
  }
  program.setup += fmt::format("  clRetainMemObject({});\n", object);
  add_c_memory(program, names, object);
}

void add_c_arguments(CProgram& program, const KernelRun& test) {
  const std::vector<Binding> bindings = bind_arguments(test);
  for (size_t index = 0; index < bindings.size(); ++index) {
    const Argument& argument = test.arguments[bindings[index].argument];
    const CArgument names{index, argument.name, fmt::format("arg{}", index)};
    if (argument.placement) {
      add_c_shared(program, names, argument, *argument.placement, test);
    } else {
      std::visit([&](const auto& value) { add_c_argument(program, names, value); }, argument.value);
    }
    const Elements* memory = memory_of(argument);
    if (const Expectation* expectation = find_expectation(test, argument.name)) {
      add_c_comparison(program, names, argument, *expectation);
    } else if (program.guarded && bindings[index].read_only && memory != nullptr &&
               memory->count > 0 && !argument.placement) {
      add_c_comparison(program, names, argument, {.contents = *memory});
    }
  }
}

std::string c_launch(const KernelRun& test, CProgram& program) {
  const Launch& launch = test.launch;
  std::string text = "  const size_t global[] = " + c_sizes(launch.global);
  if (!launch.local.empty()) text += ", local[] = " + c_sizes(launch.local);
  if (!launch.offset.empty()) text += ", offset[] = " + c_sizes(launch.offset);
  text += ";\n";
  if (test.printed) {
    program.data += "\nstatic const char *printed[] = {\n";
    for (const std::string& line : *test.printed) program.data += "    " + c_string(line) + ",\n";
    program.data += "    NULL};\n";
    program.checks += fmt::format("  wrong += count_wrong_lines(output, printed, {:d});\n",
                                  may_intermix_output(launch));
    text += "  FILE *output = capture_output();\n";
  }
  return text +
         fmt::format(
             "  error = clEnqueueNDRangeKernel(queue, kernel, {}, {}, global, {}, 0, NULL, NULL);\n"
             "  check(error, \"clEnqueueNDRangeKernel\");\n  check(clFinish(queue), "
             "\"clFinish\");\n",
             launch.global.size(), launch.offset.empty() ? "NULL" : "offset",
             launch.local.empty() ? "NULL" : "local");
}

// A compiler takes seconds over a long list, but a case that is one file should stay one.
size_t most_listed_in_c(const KernelRun& test) {
  const bool has_files =
      std::ranges::any_of(test.arguments,
                          [](const Argument& each) {
                            return elements_of(each) != nullptr && elements_of(each)->is_from_file;
                          }) ||
      std::ranges::any_of(test.expectations, [](const Expectation& each) {
        return each.contents && each.contents->is_from_file;
      });
  return has_files ? size_t{16} << 10 : size_t{4} << 20;
}

// Text for a comment, which it must neither close nor nest.
std::string c_comment_text(std::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(
      safe, [](char c) { return c < ' ' || c > '~' || c == '*' || c == '?' || c == '\\'; }, '_');
  return safe;
}

std::string c_heading(const Case& test, const ExportRequest& request) {
  std::string title = find_note(test, "title").value_or("An OpenCL test");
  if (const auto& seen = request.observation; seen && is_failure(seen->outcome))
    title = seen->target + ": " + seen->title;
  return fmt::format(
      "/* {}\n *\n{}"
      " * Exit status: 0 passed; 2 could not be tried; anything else, or a signal, is the bug.\n "
      "*/\n",
      c_comment_text(title), c_instructions(request));
}

std::string c_helpers(const KernelRun& test, const CProgram& program, bool has_requirements) {
  using namespace c_runtime;
  constexpr std::array kBuildEnds = {kBuildDirect, kBuildThenLink, kBuildThroughBinary};
  std::string text(kDevice);
  if (has_requirements) text += kRequire;
  text.append(kBuildStart).append(kBuildEnds.at(static_cast<size_t>(test.route)));
  if (program.has_arrays()) text += kArrays;
  if (!program.files.files.empty()) text += kLoad;
  if (program.has_views) text += kViews;
  if (program.has_values) text += kValues;
  if (program.has_buffers) text += kBuffers;
  if (program.has_guarded_buffers) text += kGuardedBuffers;
  if (program.has_images) text += kImages;
  if (program.compares) text += kComparison;
  if (test.printed && !test.launch.global.empty()) text += kPrinted;
  return text;
}

constexpr std::string_view kCMain = R"c(
int main(int argc, char **argv) {{
  const char *wanted = argc > 1 ? argv[1] : getenv("OPENCL_DEVICE");
  size_t wrong = 0;
  alarm(TIME_LIMIT);
  open_device(wanted ? wanted : "0");
{}  cl_program program = build();
{}
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  fputs(wrong ? "FAIL\n" : "PASS\n", stderr);
  return wrong != 0;
}}
)c";

}  // namespace

std::string c_export_command(const ExportRequest& request) {
  const std::optional<Observation>& seen = request.observation;
  const bool has_device = seen && seen->device_index;
  return fmt::format("cc -pthread {0}.c -o {0} -lOpenCL && {1}./{0} {2}", request.stem,
                     has_device ? "env " + join_words(seen->setup) + ' ' : "",
                     has_device ? std::to_string(*seen->device_index) : "[DEVICE]");
}

std::string c_instructions(const ExportRequest& request) {
  // Empty quotes, which a shell drops, keep the command from ending the comment or forming a
  // trigraph.
  std::string command;
  for (const char c : c_export_command(request)) {
    const std::string pair = {command.empty() ? ' ' : command.back(), c};
    if (pair == "*/" || pair == "/*" || pair == "??") command += "''";
    command += static_cast<unsigned char>(c) < ' ' ? '_' : c;
  }
  return fmt::format(
      " *   {}\n *\n * {} The argument, or else $OPENCL_DEVICE, chooses the device: an index,\n"
      " * or part of a platform's or device's name.\n",
      command, kExportMark);
}

Export export_c(const Case& given, const ExportRequest& request) {
  if (const api::HostProgram* calls = given.host()) return export_api_c(*calls, request);
  KernelRun settled = given.run();
  settle_shared_memory(settled.arguments);
  const KernelRun test = with_short_lists(std::move(settled));
  CProgram program{.guarded =
                       request.observation && request.observation->outcome == Outcome::MemoryError};
  program.files.most_listed = most_listed_in_c(test);
  std::string run;
  if (!test.kernel.empty()) {
    run = fmt::format(
        "  cl_kernel kernel = clCreateKernel(program, {}, &error);\n  check(error, "
        "\"clCreateKernel\");\n",
        c_string(test.kernel));
    if (!test.launch.global.empty()) {
      add_c_arguments(program, test);
      const std::string launch = c_launch(test, program);
      run += fmt::format("\n{}\n{}{}\n{}", program.setup, launch, program.checks, program.cleanup);
    }
    run += "  clReleaseKernel(kernel);";
  }
  std::string requirements;
  for (const std::string& name : test.requirements) {
    if (name.starts_with("cl_")) requirements += fmt::format("  require({});\n", c_string(name));
  }
  std::string text = c_heading(given, request).append(c_runtime::kIncludes);
  text += fmt::format("\nstatic const char *source ={};\nstatic const char *options = {};\n",
                      c_string_lines(test.source), c_string(test.options));
  if (program.has_arrays()) text += c_runtime::kArrayType;
  if (program.compares) text += c_runtime::kExpectedType;
  text += program.data + c_helpers(test, program, !requirements.empty()) +
          fmt::format(kCMain, requirements + program.files.loads, run);
  Export exported{{{request.stem + ".c", std::move(text)}}};
  exported.data_files = std::move(program.files.files);
  if (program.checks.empty())
    exported.caveats.emplace_back("the case expects no output, so the program checks none");
  return exported;
}

}  // namespace clhunt::testcase
