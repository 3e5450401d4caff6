#include "testcase/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "testcase/argument_list.hpp"
#include "testcase/case_checks.hpp"
#include "testcase/case_text.hpp"
#include "testcase/encoding.hpp"
#include "testcase/files.hpp"
#include "testcase/formats/import.hpp"
#include "testcase/header_lines.hpp"
#include "testcase/includes.hpp"
#include "testcase/input_error.hpp"
#include "testcase/lane_text.hpp"
#include "testcase/options.hpp"
#include "testcase/original.hpp"
#include "testcase/prototype.hpp"
#include "testcase/spirv.hpp"
#include "testcase/tokens.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

constexpr std::array kImporters = {import_sim, import_piglit, import_clsmith, import_host_strings};

std::vector<Imported> read_any_format(const ImportedFile& file) {
  if (trim(file.text).empty()) throw InputError(file.path.string() + ": the file is empty");
  if (find_header(file.text).lines.empty()) {
    for (const auto importer : kImporters) {
      if (auto cases = importer(file); !cases.empty()) return cases;
    }
  }
  Imported plain{"", file.path};
  DataReader data(file.path);
  plain.test = parse_case(file.text, file.path.string(), &plain.remarks, &data);
  if (plain.test.is_kernel()) plain.test.run().privacy = data.privacy();
  return {std::move(plain)};
}

Imported module_as_case(const std::filesystem::path& file, const std::string& bytes) {
  const ModuleFacts facts = with_place(file.string(), [&] { return read_module(bytes); });
  if (facts.kernels.empty()) throw InputError(file.string() + ": the module has no OpenCL kernel");
  Imported imported{"", file};
  imported.test = {KernelRun{.source = prototypes_of(facts), .module = bytes}};
  return imported;
}

Launch parse_launch_overrides(const Overrides& overrides) {
  Launch launch;
  if (overrides.global)
    launch.global = with_place("--global", [&] { return parse_sizes(*overrides.global); });
  launch.allows_null_local = overrides.local && lower_case(*overrides.local) == "null";
  if (overrides.local && !launch.allows_null_local)
    launch.local = with_place("--local", [&] { return parse_sizes(*overrides.local); });
  return launch;
}

// The options that can change what a kernel must output.
std::vector<Option> meaningful_options(std::string_view options) {
  std::vector<Option> split = split_options(options);
  std::erase_if(split, [](const Option& option) {
    const std::string& flag = option.flag;
    return flag == "-cl-opt-disable" || flag == "-g" || flag == "-w" || flag == "-I" ||
           flag.starts_with("-W") || flag.starts_with("-O");
  });
  return split;
}

// Each returns whether the test now computes something else.
template <typename T>
bool replace_field(T& field, const T& value) {
  return std::exchange(field, value) != value;
}

bool replace_arguments(KernelRun& test, const std::vector<std::string>& texts) {
  if (texts.empty()) return false;
  const std::vector<Argument> before = test.arguments;
  DataReader any_file;
  std::vector<ArgumentLine> lines;
  for (const std::string& text : texts)
    set_argument(test, lines.emplace_back(parse_argument_line(text)), &any_file);
  for (const ArgumentLine& line : lines) place_view(test, line);
  fill_views(test);
  if (any_file.privacy() == Privacy::Private) test.privacy = Privacy::Private;
  // The file's expected output cannot depend on an argument that it said nothing about.
  return !std::equal(before.begin(), before.end(), test.arguments.begin());
}

void apply_overrides(OriginalCase& original, const Overrides& overrides, const Launch& launch) {
  KernelRun& test = original.test.run();
  bool changed = false;
  if (overrides.kernel) {
    changed = !test.kernel.empty() && test.kernel != *overrides.kernel;
    if (changed) test.arguments.clear();
    test.kernel = *overrides.kernel;
  }
  if (overrides.options) {
    changed |= meaningful_options(test.options) != meaningful_options(*overrides.options);
    test.options = *overrides.options;
  }
  if (overrides.module) {
    // It stands for the same kernel, as a reducer's candidate does, so the expectations stay.
    test.module = read_file(*overrides.module);
    with_place(*overrides.module, [&] { return read_module(test.module); });
    original.test.recorded.clear();
  }
  if (!launch.global.empty()) changed |= replace_field(test.launch.global, launch.global);
  if (!launch.local.empty()) changed |= replace_field(test.launch.local, launch.local);
  if (launch.allows_null_local) changed |= replace_field(test.launch.local, {});
  if (overrides.local) test.launch.allows_null_local = launch.allows_null_local;
  changed |= with_place("--arg", [&] { return replace_arguments(test, overrides.arguments); });
  if (!changed) return;
  // What was expected of the old test would be a false alarm for the new one.
  if (!test.expectations.empty() || test.printed) {
    original.remarks.emplace_back(
        "the command line changes the test, so the output that the file expects does not apply");
  }
  test.expectations.clear();
  test.printed.reset();
  test.got.clear();
  original.test.recorded.clear();
}

// Among several cases, --kernel chooses rather than overrides.
void keep_cases_with_kernel(std::vector<OriginalCase>& cases, const std::string& kernel) {
  const auto is_other = [&kernel](const OriginalCase& each) {
    const KernelRun& run = each.test.run();
    if (!run.kernel.empty()) return run.kernel != kernel;
    return std::ranges::count(find_kernels(run.source), kernel, &KernelPrototype::name) == 0;
  };
  if (cases.size() > 1 && !std::ranges::all_of(cases, is_other)) std::erase_if(cases, is_other);
}

// "tests.cl#3" names the third case of tests.cl, unless a file has that very name.
std::pair<std::filesystem::path, std::string> split_part(const std::filesystem::path& path) {
  const std::string name = path.string();
  const size_t hash = name.rfind('#');
  std::error_code ignored;
  if (hash == std::string::npos || !is_decimal(name.substr(hash + 1)) ||
      std::filesystem::exists(path, ignored)) {
    return {path, ""};
  }
  return {name.substr(0, hash), name.substr(hash + 1)};
}

// Code that was pasted from a web page has spaces that no editor shows, and that PoCL refuses.
void remark_on_spaces(OriginalCase& original) {
  const KernelRun& test = original.test.run();
  if (const std::optional<size_t> space = find_unicode_space(test.source)) {
    original.remarks.push_back(
        fmt::format("line {} has a no-break or other Unicode space, which some compilers refuse",
                    test.source_line + line_at(test.source, *space) - 1));
  }
}

}  // namespace

std::vector<std::filesystem::path> case_files(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(path, ignored)) return {path};
  constexpr std::array<std::string_view, 6> kExtensions = {".cl",  ".clapi", ".opencl",
                                                           ".ocl", ".sim",   ".program_test"};
  std::vector<std::filesystem::path> files = list_files(path, kExtensions);
  if (files.empty()) {
    throw InputError(fmt::format("{} holds no file that ends in {}", path.string(),
                                 join_words({kExtensions.begin(), kExtensions.end()}, ", ")));
  }
  return files;
}

std::vector<OriginalCase> load_originals(const std::filesystem::path& path,
                                         const Overrides& overrides) {
  if (overrides.kernel && !is_identifier(*overrides.kernel)) {
    throw InputError("--kernel: expected a kernel's name, not " + excerpt(*overrides.kernel));
  }
  const Launch launch = parse_launch_overrides(overrides);
  const auto [file, part] = split_part(path);
  const std::string bytes = read_file(file);
  std::vector<Imported> found =
      is_module(bytes) || lower_case(file.extension().native()) == ".spv"
          ? std::vector{module_as_case(file, bytes)}
          : read_any_format({file, decode_text(bytes, file.string()), launch, overrides.options});
  std::vector<OriginalCase> cases;
  for (Imported& each : found) {
    if (!part.empty() && each.part != part) continue;
    cases.push_back({found.size() == 1 ? file.string() : file.string() + '#' + each.part,
                     std::move(each.source_file), std::move(each.test), std::move(each.remarks),
                     each.options_unknown});
  }
  if (cases.empty()) throw InputError(fmt::format("{} has no part {}", file.string(), part));
  if (overrides.kernel) keep_cases_with_kernel(cases, *overrides.kernel);
  for (OriginalCase& each : cases) {
    if (!each.test.is_kernel()) continue;
    if (privacy_of(file) == Privacy::Private) each.test.run().privacy = Privacy::Private;
    apply_overrides(each, overrides, launch);
    remark_on_spaces(each);
    with_place(each.name, [&] {
      const KernelRun& run = each.test.run();
      if (!overrides.options) check_options(run.options);
      check_launch(run.launch);
      check_argument_limits(run.arguments);
      for (const Case& earlier : each.test.earlier) check_options(earlier.run().options);
    });
  }
  return cases;
}

std::vector<NamedCase> load_cases(const std::filesystem::path& path, const Overrides& overrides) {
  std::vector<NamedCase> cases;
  for (OriginalCase& each : load_originals(path, overrides)) {
    if (auto* run = std::get_if<KernelRun>(&each.test.body)) {
      inline_includes(*run, each.source_file);
      // The cases of one file mostly share their source.
      if (cases.empty() || cases.back().test.source() != run->source) check_source(*run, each.name);
    }
    for (Case& earlier : each.test.earlier) {
      inline_includes(earlier.run(), each.source_file);
      check_source(earlier.run(), each.name);
    }
    cases.push_back({std::move(each.name), std::move(each.test), std::move(each.remarks),
                     each.options_unknown});
  }
  return cases;
}

}  // namespace clhunt::testcase
