#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>

#include "testcase/argument_text.hpp"
#include "testcase/capabilities.hpp"
#include "testcase/case_text.hpp"
#include "testcase/formats/export.hpp"
#include "testcase/formats/listed_values.hpp"
#include "testcase/formats/wrapping.hpp"
#include "testcase/input_error.hpp"
#include "testcase/prototype.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

[[noreturn]] void refuse_for_piglit(std::string_view what) {
  throw InputError(fmt::format("piglit's format cannot hold {}; export with --format c", what));
}

// Floats as bit patterns: piglit has no NaN payloads, and takes 0 and -0 for equal.
Elements as_bit_patterns(Elements data) {
  if (is_floating(data.type.scalar)) data.type.scalar = unsigned_of(data.type.scalar);
  return data;
}

std::string piglit_number(Scalar scalar, uint64_t bits) {
  std::string text = format_lane(scalar, bits);
  if (scalar != Scalar::Float || is_nan(scalar, bits)) return text;
  // piglit reads a double and rounds again.
  const bool survives = encode_float(scalar, std::strtod(text.c_str(), nullptr)) == bits;
  return survives ? text : fmt::format("{:a}", decode_float(scalar, bits));
}

std::vector<std::string> piglit_values(const Elements& data, bool may_repeat) {
  std::vector<std::string> words;
  const bool repeats = may_repeat && data.lanes.size() < data.lane_count();
  if (repeats) words.emplace_back("repeat");
  for (size_t lane = 0; lane < (repeats ? data.lanes.size() : data.lane_count()); ++lane) {
    words.push_back(piglit_number(data.type.scalar, data.lane(lane)));
  }
  return words;
}

Elements as_piglit_input(const Elements& data) {
  const Scalar scalar = data.type.scalar;
  const bool has_nan =
      std::ranges::any_of(data.lanes, [scalar](uint64_t bits) { return is_nan(scalar, bits); });
  return has_nan || scalar == Scalar::Half ? as_bit_patterns(data) : data;
}

// A struct travels as a vector of its size, if there is one.
Elements as_piglit_value(const Elements& data, const std::string& name) {
  if (data.count == 1) return as_piglit_input(data);
  for (const Scalar scalar : {Scalar::UChar, Scalar::UInt, Scalar::ULong}) {
    for (const int width : {2, 4, 8, 16}) {
      const NumericType vector{scalar, width};
      if (vector.byte_size() == data.byte_size()) return from_bytes(vector, 1, to_bytes(data));
    }
  }
  refuse_for_piglit(fmt::format("'{}', a struct of {} bytes", name, data.byte_size()));
}

struct PiglitOutput {
  Elements data;
  std::string tolerance;
};

// The middle of a range, and the tolerance around it that covers the range.
std::pair<uint64_t, double> middle_of(Scalar scalar, const Allowed& allowed) {
  const uint64_t low = order_key(scalar, allowed.low);
  const uint64_t span = order_key(scalar, allowed.high) - low;
  const uint64_t middle = from_order_key(scalar, low + span / 2);
  if (is_integer(scalar) || span == 0) return {middle, static_cast<double>(span - (span >> 1))};
  const double value = decode_float(scalar, middle);
  const uint64_t magnitude = middle & ~sign_bit(scalar);
  const double ulp = decode_float(scalar, magnitude + 1) - decode_float(scalar, magnitude);
  const double reach = std::max(value - decode_float(scalar, allowed.low),
                                decode_float(scalar, allowed.high) - value);
  return {middle, std::ceil(reach / ulp)};
}

// piglit has one tolerance for a whole buffer, and cannot leave a lane out.
std::optional<PiglitOutput> as_piglit_output(const Elements& layout,
                                             const Expectation& expectation) {
  const Scalar scalar = layout.type.scalar;
  const bool exact = std::ranges::all_of(expectation.lanes, &Allowed::is_exact);
  if (!exact && scalar == Scalar::Half) return std::nullopt;
  Elements data{layout.type, layout.count};
  double tolerance = 0;
  for (const Allowed& allowed : expectation.lanes) {
    if (allowed.kind == Allowed::Kind::Nan || (!exact && is_nan(scalar, allowed.low))) {
      data.lanes.push_back(encode_float(scalar, NAN));
      continue;
    }
    const auto [middle, needed] = middle_of(scalar, allowed);
    if (allowed.kind != Allowed::Kind::Range || !(needed < 0x1p31)) return std::nullopt;
    data.lanes.push_back(middle);
    tolerance = std::max(tolerance, needed);
  }
  if (exact) return PiglitOutput{as_bit_patterns(data), ""};
  return PiglitOutput{
      data, fmt::format("tolerance {:.0f}{}", tolerance, is_floating(scalar) ? " ulp" : "")};
}

std::string piglit_memory_line(std::string_view key, size_t index, const Argument& argument,
                               const PiglitOutput& memory) {
  const Elements& data = memory.data;
  std::string start =
      fmt::format("{}: {} buffer {}[{}]", key, index, name_of(data.type), data.count);
  std::vector<std::string> words = piglit_values(data, true);
  if (const auto* image = std::get_if<ImageArg>(&argument.value)) {
    if (image->kind != ImageKind::Image2d) refuse_for_piglit("an image that is not 2D");
    start = fmt::format("{}: {} image {}", key, index, name_of(data.type));
    words.push_back(fmt::format("image_type 2d image_width {} image_height {}", image->size[0],
                                image->size[1]));
    words.push_back("image_channel_order " +
                    upper_case(kChannelOrderNames.name(image->format.order)));
    words.push_back("image_channel_data_type " +
                    upper_case(kChannelTypeNames.name(image->format.type)));
  }
  if (!memory.tolerance.empty()) words.push_back(memory.tolerance);
  return wrap_words(start, words, " \\\n   ") + '\n';
}

std::string piglit_input_line(size_t index, const Argument& argument) {
  if (const auto* value = std::get_if<ValueArg>(&argument.value)) {
    const Elements data = as_piglit_value(value->data, argument.name);
    return wrap_words(fmt::format("arg_in: {} {}", index, name_of(data.type)),
                      piglit_values(data, false), " \\\n   ") +
           '\n';
  }
  if (const auto* sampler = std::get_if<SamplerArg>(&argument.value)) {
    return fmt::format(
        "arg_in: {} sampler normalized_coords {:d} addressing_mode {} filter_mode {}\n", index,
        sampler->normalized, upper_case(kAddressingNames.name(sampler->addressing)),
        upper_case(kFilterNames.name(sampler->filter)));
  }
  const auto* local = std::get_if<LocalArg>(&argument.value);
  if (local != nullptr && local->count * local->type.byte_size() > sizeof(void*)) {
    refuse_for_piglit(
        fmt::format("'{}', since it gives a local argument only 8 bytes", argument.name));
  }
  if (local != nullptr || memory_of(argument)->count == 0)
    return fmt::format("arg_in: {} buffer uchar[8] NULL\n", index);
  return piglit_memory_line("arg_in", index, argument, {as_piglit_input(*memory_of(argument))});
}

std::string piglit_argument_lines(const KernelRun& test, std::vector<std::string>& caveats) {
  std::string lines;
  size_t index = 0;
  for (const Binding& binding : bind_arguments(test)) {
    const Argument& argument = test.arguments[binding.argument];
    const Expectation* expectation = find_expectation(test, argument.name);
    const bool is_image = std::holds_alternative<ImageArg>(argument.value);
    std::optional<PiglitOutput> output;
    if (expectation != nullptr && !binding.read_only) {
      output = as_piglit_output(*memory_of(argument), *expectation);
      if (!output)
        caveats.push_back(
            fmt::format("'{}' is not checked: piglit cannot leave a lane open", argument.name));
    }
    if (output && is_image)
      caveats.push_back(
          fmt::format("piglit does not initialise the output image '{}'", argument.name));
    if (!output || !is_image) lines += piglit_input_line(index, argument);
    if (output) lines += piglit_memory_line("arg_out", index, argument, *output);
    ++index;
  }
  return lines;
}

std::string piglit_sizes(std::vector<size_t> sizes) {
  if (sizes.empty()) return "NULL";
  sizes.resize(3);
  return fmt::format("{} {} {}", sizes[0], sizes[1], sizes[2]);
}

std::string piglit_config(const KernelRun& test, const std::string& name) {
  std::string lines = fmt::format("[config]\nname: {}\n", name);
  if (test.options.find_first_of("#\n") != std::string::npos || test.options.ends_with('\\') ||
      test.options.find("*/") != std::string::npos) {
    refuse_for_piglit("these build options");
  }
  if (!test.options.empty()) lines += fmt::format("build_options: {}\n", test.options);
  // piglit would choose the newest version, where OpenCL's default is the newest 1.x.
  if (test.options.find("-cl-std") == std::string::npos) lines += "clc_version_max: 12\n";
  std::vector<std::string> extensions;
  int version = 10;
  for (const std::string& required : test.requirements) {
    if (required.starts_with("cl_") && is_identifier(required)) extensions.push_back(required);
    if (required == feature::kImages) lines += "need_image_support: true\n";
    version = std::max(version, required == feature::kOpenClC30   ? 30
                                : required == feature::kOpenClC20 ? 20
                                : required == feature::kOpenClC12 ? 12
                                                                  : 10);
  }
  if (!extensions.empty())
    lines += fmt::format("require_device_extensions: {}\n", join_words(extensions));
  return version == 10 ? lines : lines + fmt::format("clc_version_min: {}\n", version);
}

}  // namespace

Export export_piglit(const Case& given, const ExportRequest& request) {
  const KernelRun test = with_listed_values(given.run(), "piglit's format");
  Export exported;
  std::string name = request.stem;
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  std::string text = fmt::format("/*!\n# {}\n{}", kExportMark, piglit_config(test, name));
  if (!test.launch.global.empty()) {
    text += fmt::format(
        "\n[test]\nname: {}\nkernel_name: {}\ndimensions: {}\nglobal_size: {}\nlocal_size: {}\n",
        name, test.kernel, test.launch.global.size(), piglit_sizes(test.launch.global),
        piglit_sizes(test.launch.local));
    if (!test.launch.offset.empty())
      text += fmt::format("global_offset: {}\n", piglit_sizes(test.launch.offset));
    text += piglit_argument_lines(test, exported.caveats);
  }
  if (test.source.find("!*/") != std::string::npos) refuse_for_piglit("a source with '!*/' in it");
  if (test.route != BuildRoute::Direct)
    exported.caveats.emplace_back("piglit builds with clBuildProgram only");
  if (test.printed) exported.caveats.emplace_back("piglit does not check what the kernel prints");
  exported.files.push_back({request.stem + ".piglit.cl", text + "!*/\n\n" + test.source});
  return exported;
}

}  // namespace clhunt::testcase
