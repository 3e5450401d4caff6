#include <fmt/core.h>

#include <algorithm>

#include "testcase/capabilities.hpp"
#include "testcase/encoding.hpp"
#include "testcase/formats/import.hpp"
#include "testcase/formats/piglit_arguments.hpp"
#include "testcase/input_error.hpp"
#include "testcase/lane_text.hpp"
#include "testcase/limits.hpp"
#include "testcase/tokens.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

// What [config] says, and each [test] inherits.
struct PiglitSettings {
  KernelRun test;  // without its source
  std::string name;
  size_t dimensions = 1;
  Launch launch = {{1, 1, 1}, {1, 1, 1}, {}};
  uint64_t oldest_version = 0;
  uint64_t newest_version = 30;
  bool expects_mismatch = false;
  std::string source_file;
  PiglitArguments arguments;
  int line = 0;
};

bool is_piglit_true(std::string_view value) { return value == "true" || value == "1"; }

std::vector<size_t> parse_piglit_sizes(std::string_view value) {
  if (lower_case(value) == "null") return {};
  std::vector<size_t> sizes = parse_sizes(value);
  if (sizes.size() != 3) throw InputError("expected three sizes, not " + excerpt(value));
  return sizes;
}

void apply_piglit_key(PiglitSettings& settings, std::string_view key, std::string_view value) {
  std::vector<std::string>& requirements = settings.test.requirements;
  if (key == "arg_in" || key == "arg_out") {
    read_piglit_argument(settings.arguments, value, key == "arg_out");
  } else if (key == "name") {
    settings.name = value;
  } else if (key == "kernel_name") {
    if (!is_identifier(value)) throw InputError("expected a kernel's name, not " + excerpt(value));
    settings.test.kernel = lower_case(value) == "null" ? "" : value;
  } else if (key == "dimensions") {
    settings.dimensions = parse_lane(Scalar::UInt, value);
    if (settings.dimensions < 1 || settings.dimensions > 3) throw InputError("expected 1, 2 or 3");
  } else if (key == "global_size") {
    settings.launch.global = parse_piglit_sizes(value);
  } else if (key == "local_size") {
    settings.launch.local = parse_piglit_sizes(value);
  } else if (key == "global_offset") {
    settings.launch.offset = parse_piglit_sizes(value);
  } else if (key == "build_options") {
    settings.test.options = value;
  } else if (key == "clc_version_min") {
    settings.oldest_version = parse_lane(Scalar::UInt, value);
  } else if (key == "clc_version_max") {
    settings.newest_version = parse_lane(Scalar::UInt, value);
  } else if (key == "expect_test_fail") {
    settings.expects_mismatch = is_piglit_true(value);
  } else if (key == "program_source_file") {
    settings.source_file = value;
  } else if (key == "need_image_support") {
    if (is_piglit_true(value)) requirements.emplace_back(feature::kImages);
  } else if (key.starts_with("require_")) {
    const std::string_view prefix = key == "require_device_features" ? "__opencl_c_" : "";
    for (const std::string_view name : split_words(value))
      requirements.push_back(fmt::format("{}{}", prefix, name));
  } else if (key == "device_regex" || key == "platform_regex") {
    // Such a test is written for one compiler. No device has this feature, so it is skipped.
    if (value != ".*") requirements.emplace_back("one-named-device");
  } else if (key == "expect_build_fail") {
    if (is_piglit_true(value))
      throw InputError("this program is meant not to build, so it is no case");
  } else {
    throw InputError("clhunt does not read the piglit key " + excerpt(key));
  }
}

// One line without its comment, joined with the lines that continue it.
std::string take_piglit_line(std::string_view& text, int& line) {
  std::string joined;
  while (!text.empty()) {
    std::string_view piece = take_line(text);
    ++line;
    piece = piece.substr(0, piece.find('#'));
    if (!trim(piece).ends_with('\\')) return joined.append(piece);
    joined += piece.substr(0, piece.rfind('\\'));
  }
  return joined;
}

struct PiglitFile {
  std::vector<PiglitSettings> sections;  // [config], then each [test]
  Case program;
};

void read_piglit_line(PiglitFile& piglit, std::string_view text, int line) {
  if (text == "[config]" && piglit.sections.empty()) {
    piglit.sections.emplace_back().line = line;
  } else if (piglit.sections.empty()) {
    throw InputError("expected [config], not " + excerpt(text));
  } else if (text == "[test]") {
    PiglitSettings inherited = piglit.sections.front();
    inherited.line = line;
    piglit.sections.push_back(std::move(inherited));
  } else if (const size_t colon = text.find(':'); colon != std::string_view::npos) {
    apply_piglit_key(piglit.sections.back(), trim(text.substr(0, colon)),
                     trim(text.substr(colon + 1)));
  } else {
    throw InputError("expected 'key: value' or [test], not " + excerpt(text));
  }
}

// `line` is the one above `text`.
void read_piglit_sections(PiglitFile& piglit, std::string_view text, int line,
                          const std::string& name) {
  while (!text.empty()) {
    const int first_line = line + 1;
    const std::string joined = take_piglit_line(text, line);
    if (trim(joined) == "[program source]") {
      piglit.program.run().source_line = line + 1;
      const std::string_view start = text;
      for (; !text.empty() && !text.starts_with('['); ++line) take_line(text);
      piglit.program.run().source += start.substr(0, start.size() - text.size());
      continue;
    }
    try {
      if (!trim(joined).empty()) read_piglit_line(piglit, trim(joined), first_line);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", name, first_line, error.what()));
    }
  }
}

// The source around the configuration, with its lines where they were.
Case program_around(std::string_view text, size_t open, size_t past_close) {
  Case program;
  const std::string_view before = text.substr(0, open);
  if (tokenize(before).empty()) {
    past_close = std::min(text.find_first_not_of("\r\n", past_close), text.size());
    if (!trim(before).empty()) program.preamble = before;
    program.run().source_line = line_at(text, past_close);
  } else {
    program.run().source.append(before).append(line_at(text, past_close) - line_at(text, open),
                                               '\n');
  }
  program.run().source += text.substr(past_close);
  return program;
}

void add_language_version(KernelRun& test, const PiglitSettings& settings) {
  const uint64_t oldest = settings.oldest_version;
  if (oldest >= 12) {
    test.requirements.emplace_back(oldest >= 30   ? feature::kOpenClC30
                                   : oldest >= 20 ? feature::kOpenClC20
                                                  : feature::kOpenClC12);
  }
  if (test.options.find("-cl-std") != std::string::npos) return;
  const std::string_view version = oldest >= 30                   ? "3.0"
                                   : oldest >= 20                 ? "2.0"
                                   : settings.newest_version < 12 ? "1.1"
                                                                  : "";
  if (!version.empty()) test.options = trim(fmt::format("{} -cl-std=CL{}", test.options, version));
}

const KernelPrototype* only_certain_kernel(const std::vector<KernelPrototype>& kernels,
                                           const std::string& name) {
  const auto found = std::ranges::find(kernels, name, &KernelPrototype::name);
  const bool unique = std::ranges::count(kernels, name, &KernelPrototype::name) == 1;
  return unique && found->certain ? &*found : nullptr;
}

Case make_piglit_case(PiglitSettings& settings, const Case& program,
                      const std::vector<KernelPrototype>& kernels) {
  KernelRun test = std::move(settings.test);
  test.source = program.run().source;
  test.source_line = program.run().source_line;
  test.launch = settings.launch;
  for (auto* sizes : {&test.launch.global, &test.launch.local, &test.launch.offset}) {
    sizes->resize(std::min(sizes->size(), settings.dimensions));
  }
  add_language_version(test, settings);
  add_piglit_arguments(test, std::move(settings.arguments),
                       only_certain_kernel(kernels, test.kernel));
  if (settings.expects_mismatch) test.expectations.clear();
  Case whole{.body = std::move(test), .preamble = program.preamble};
  if (!settings.name.empty()) set_note(whole, "title", settings.name);
  return whole;
}

std::optional<PiglitFile> read_piglit_file(const ImportedFile& file) {
  PiglitFile piglit;
  const std::string_view text = file.text;
  if (lower_case(file.path.extension().string()) == ".program_test") {
    read_piglit_sections(piglit, text, 0, file.path.string());
    if (piglit.sections.empty()) throw InputError(file.path.string() + ": [config] is missing");
    return piglit;
  }
  // Doxygen opens its comments with /*! as well.
  const size_t config = text.find("[config]");
  const size_t open = text.rfind("/*!", config);
  const size_t close = text.rfind("!*/");
  if (config == text.npos || open == text.npos || close == text.npos || close < config)
    return std::nullopt;
  piglit.program = program_around(text, open, close + 3);
  read_piglit_sections(piglit, text.substr(open + 3, close - open - 3), line_at(text, open) - 1,
                       file.path.string());
  if (piglit.sections.empty()) return std::nullopt;
  return piglit;
}

}  // namespace

std::vector<Imported> import_piglit(const ImportedFile& file) {
  std::optional<PiglitFile> piglit = read_piglit_file(file);
  if (!piglit) return {};
  std::vector<PiglitSettings>& sections = piglit->sections;
  std::filesystem::path source_file = file.path;
  if (!sections[0].source_file.empty()) {
    source_file = file.path.parent_path() / sections[0].source_file;
    piglit->program.run().source = read_named_source(source_file);
  }
  if (piglit->program.run().source.size() > kMaxArgumentBytes / sections.size()) {
    throw InputError(fmt::format("{}: the tests together are larger than the limit of {} MiB",
                                 file.path.string(), kMaxArgumentBytes >> 20));
  }
  if (sections.size() == 1) sections[0].launch = {};  // it only has to build
  const std::vector<KernelPrototype> kernels = find_kernels(piglit->program.run().source);
  std::vector<Imported> cases;
  for (size_t index = sections.size() == 1 ? 0 : 1; index < sections.size(); ++index) {
    try {
      cases.push_back({std::to_string(index), source_file,
                       make_piglit_case(sections[index], piglit->program, kernels)});
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("{}:{}: {}", file.path.string(), sections[index].line, error.what()));
    }
  }
  return cases;
}

}  // namespace clhunt::testcase
