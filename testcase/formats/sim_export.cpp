#include <fmt/core.h>

#include <algorithm>

#include "testcase/argument_text.hpp"
#include "testcase/case_text.hpp"
#include "testcase/fingerprint.hpp"
#include "testcase/formats/export.hpp"
#include "testcase/formats/listed_values.hpp"
#include "testcase/formats/wrapping.hpp"
#include "testcase/input_error.hpp"
#include "testcase/options.hpp"
#include "testcase/prototype.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

[[noreturn]] void refuse_for_sim(std::string_view what) {
  throw InputError(fmt::format("a .sim file cannot hold {}; export with --format c", what));
}

// Oclgrind dumps floats with six digits, so they go in and out as bit patterns.
std::string sim_number(Scalar scalar, uint64_t bits) {
  if (is_floating(scalar)) return fmt::format("0x{:0{}X}", bits, 2 * byte_size(scalar));
  return is_unsigned(scalar) ? std::to_string(bits) : format_lane(scalar, bits);
}

std::string sim_memory(const Elements& data, std::string_view flags) {
  const Scalar scalar = data.type.scalar;
  const std::string header =
      fmt::format("<size={} {}{}{}", data.byte_size(),
                  name_of(is_floating(scalar) ? unsigned_of(scalar) : scalar),
                  is_floating(scalar) ? " hex" : "", flags);
  if (data.lanes.size() == 1)
    return fmt::format("{} fill={}>\n", header, sim_number(scalar, data.lanes[0]));
  check_listable(data);
  std::vector<std::string> words;
  for (size_t lane = 0; lane < data.lane_count(); ++lane) {
    words.push_back(sim_number(scalar, data.lane(lane)));
    if (data.type.width == 3 && lane % 3 == 2) words.emplace_back("0");
  }
  return wrap_words(header + '>', words, "\n ") + '\n';
}

// The format has no expected results, so they stand in a comment, spelled as the dump spells them.
std::string sim_expected(const Elements& layout, const Expectation& expectation) {
  const Scalar scalar = layout.type.scalar;
  std::vector<std::string> words;
  words.reserve(expectation.lanes.size());
  for (const Allowed& allowed : expectation.lanes) {
    words.push_back(allowed.is_exact() ? sim_number(scalar, allowed.low)
                                       : format_allowed(scalar, allowed));
  }
  const bool repeats = words.size() < layout.lane_count();
  return wrap_words(fmt::format("# expected{}{}:", repeats ? ", repeating" : "",
                                layout.type.width == 3 ? ", without each fourth slot" : ""),
                    words, "\n#  ") +
         '\n';
}

std::string sim_argument(const KernelRun& test, const Binding& binding) {
  const Argument& argument = test.arguments[binding.argument];
  std::string lines = fmt::format("\n# {}\n", argument.name);
  if (const auto* value = std::get_if<ValueArg>(&argument.value))
    return lines + sim_memory(value->data, "");
  if (const auto* local = std::get_if<LocalArg>(&argument.value)) {
    return lines + fmt::format("<size={}>\n", local->count * local->type.byte_size());
  }
  const auto* buffer = std::get_if<BufferArg>(&argument.value);
  if (buffer == nullptr) refuse_for_sim("an image or a sampler");
  if (buffer->data.count == 0) return lines + "<null>\n";
  const Expectation* expectation = find_expectation(test, argument.name);
  if (expectation != nullptr) lines += sim_expected(buffer->data, *expectation);
  const bool dumped = test.expectations.empty() ? !binding.read_only : expectation != nullptr;
  return lines + sim_memory(buffer->data, dumped ? " dump" : "");
}

std::string sim_sizes(std::vector<size_t> sizes) {
  sizes.resize(3, 1);
  return fmt::format("{} {} {}\n", sizes[0], sizes[1], sizes[2]);
}

// The format has no build options either, so macros move into the source.
std::string sim_program(const KernelRun& test, std::vector<std::string>& other_options) {
  std::string macros;
  for (const Option& option : split_options(test.options)) {
    const size_t equals = std::min(option.value.find('='), option.value.size());
    if (option.flag == "-D") {
      macros += fmt::format("#define {} {}\n", option.value.substr(0, equals),
                            equals < option.value.size() ? option.value.substr(equals + 1) : "1");
    } else if (option.flag == "-U") {
      macros += fmt::format("#undef {}\n", option.value);
    } else {
      other_options.push_back(option.written);
    }
  }
  return fmt::format("{}{}\n// {}\n", macros, test.source, kExportMark);
}

}  // namespace

Export export_sim(const Case& given, const ExportRequest& request) {
  const KernelRun test = with_listed_values(given.run(), "a .sim file");
  if (test.launch.global.empty()) refuse_for_sim("a case without a launch");
  if (std::ranges::any_of(test.launch.offset, [](size_t offset) { return offset != 0; }))
    refuse_for_sim("a global offset");
  std::vector<std::string> options;
  const ExportedFile program{file_stem_from(request.stem) + ".sim.cl", sim_program(test, options)};
  std::string text = fmt::format("# {} Run with oclgrind-kernel in this folder.\n", kExportMark);
  Export exported;
  if (!options.empty()) {
    exported.caveats.push_back("give oclgrind-kernel --build-options " +
                               quote(join_words(options)));
    text += fmt::format("# Also {}.\n", exported.caveats.back());
  }
  if (test.launch.global.size() != 3 && test.source.find("get_work_dim") != std::string::npos) {
    exported.caveats.emplace_back("oclgrind-kernel always launches in three dimensions");
  }
  if (test.launch.has_null_local())
    exported.caveats.emplace_back("a .sim file has no null local size, so each group is one item");
  text += fmt::format("{}\n{}\n{}{}", program.name, test.kernel, sim_sizes(test.launch.global),
                      sim_sizes(test.launch.local));
  for (const Binding& binding : bind_arguments(test)) text += sim_argument(test, binding);
  exported.files = {{request.stem + ".sim", std::move(text)}, program};
  return exported;
}

}  // namespace clhunt::testcase
