#include "testcase/formats/piglit_arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <span>

#include "testcase/argument_text.hpp"
#include "testcase/input_error.hpp"
#include "testcase/lane_text.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

using PiglitWords = std::span<const std::string_view>;

struct Tolerance {
  long double amount = 0;
  bool in_ulps = false;
};

// As C reads it: a leading zero means octal, and the value is cut or rounded to fit.
uint64_t parse_c_number(Scalar scalar, std::string_view word) {
  const std::string text(word);
  char* end = nullptr;
  const uint64_t bits = is_floating(scalar)
                            ? encode_float(scalar, std::strtod(text.c_str(), &end))
                            : std::strtoull(text.c_str(), &end, 0) & bit_mask(scalar);
  if (text.empty() || *end != 0) throw InputError(excerpt(word) + " is not a number");
  return bits;
}

Tolerance take_tolerance(PiglitWords& words) {
  const auto found = std::ranges::find(words, "tolerance");
  const PiglitWords tail(found, words.end());
  words = PiglitWords(words.begin(), found);
  if (tail.empty()) return {};
  const bool in_ulps = tail.size() == 3 && tail[2] == "ulp";
  if (tail.size() != 2 && !in_ulps) throw InputError("expected 'tolerance N' or 'tolerance N ulp'");
  const double amount = decode_float(Scalar::Double, parse_c_number(Scalar::Double, tail[1]));
  if (!(amount >= 0 && amount < 0x1p64)) throw InputError("the tolerance is out of range");
  return {amount, in_ulps};
}

Allowed allowed_integers(Scalar scalar, uint64_t bits, uint64_t distance) {
  const uint64_t key = order_key(scalar, bits);
  return {Allowed::Kind::Range, from_order_key(scalar, key - std::min(key, distance)),
          from_order_key(scalar, key + std::min(bit_mask(scalar) - key, distance))};
}

// The last value, going from `bits` in `direction`, that is within `distance` of it.
uint64_t furthest_float(Scalar scalar, uint64_t bits, long double distance, int direction) {
  const long double limit = decode_float(scalar, bits) + direction * distance;
  uint64_t edge = encode_float(scalar, static_cast<double>(limit));
  if ((decode_float(scalar, edge) - limit) * direction > 0) {
    edge = from_order_key(scalar, order_key(scalar, edge) - direction);
  }
  if (decode_float(scalar, edge) != 0) return edge;
  return direction < 0 ? sign_bit(scalar) : 0;  // piglit takes the zeros for equal
}

Allowed allowed_within(Scalar scalar, uint64_t bits, Tolerance tolerance) {
  if (is_integer(scalar))
    return allowed_integers(scalar, bits, static_cast<uint64_t>(tolerance.amount));
  if (is_nan(scalar, bits)) return {Allowed::Kind::Nan};
  if (std::isinf(decode_float(scalar, bits))) return Allowed::exactly(bits);
  // piglit's ulp is the gap from the expected value away from zero.
  uint64_t magnitude = bits & ~sign_bit(scalar);
  if (std::isinf(decode_float(scalar, magnitude + 1))) --magnitude;
  const double ulp = decode_float(scalar, magnitude + 1) - decode_float(scalar, magnitude);
  const long double distance = tolerance.amount * (tolerance.in_ulps ? ulp : 1);
  return {Allowed::Kind::Range, furthest_float(scalar, bits, distance, -1),
          furthest_float(scalar, bits, distance, 1)};
}

NumericType parse_piglit_type(std::string_view name) {
  if (const auto type = parse_numeric_type(name)) return *type;
  throw InputError("unknown type " + excerpt(name));
}

Elements parse_piglit_data(NumericType type, size_t count, PiglitWords words) {
  check_element_count(type, count);
  Elements data{type, count};
  if (words.size() == 1 && (words[0] == "random" || lower_case(words[0]) == "null")) return data;
  const bool repeats = !words.empty() && words[0] == "repeat";
  if (repeats) words = words.subspan(1, std::min(words.size() - 1, data.lane_count()));
  if (words.empty() || (!repeats && words.size() != data.lane_count())) {
    throw InputError(fmt::format("expected {} values, not {}", data.lane_count(), words.size()));
  }
  for (const std::string_view word : words) data.lanes.push_back(parse_c_number(type.scalar, word));
  return data;
}

// The same memory, seen as another type.
Elements reinterpreted(Elements data, NumericType type, size_t count) {
  const Elements seen{type, count};
  if (data.type == type && data.count == count) return data;
  if (data.byte_size() != seen.byte_size()) {
    throw InputError(
        fmt::format("the data has {} bytes, not {}", data.byte_size(), seen.byte_size()));
  }
  check_listable(seen);
  return from_bytes(type, count, to_bytes(data));
}

std::string_view field_after(PiglitWords words, std::string_view name) {
  const auto found = std::ranges::find(words, name);
  if (found == words.end() || found + 1 == words.end())
    throw InputError(fmt::format("{} is missing", name));
  return found[1];
}

BufferArg parse_piglit_buffer(PiglitWords words) {
  const auto parts = split_words(words[0], "[]");
  if (parts.size() != 2) throw InputError("expected TYPE[COUNT], not " + excerpt(words[0]));
  return {parse_piglit_data(parse_piglit_type(parts[0]), parse_c_number(Scalar::ULong, parts[1]),
                            words.subspan(1))};
}

Argument parse_piglit_image(PiglitWords words) {
  if (field_after(words, "image_type") != "2d") throw InputError("piglit has only 2d images");
  Argument argument = parse_argument(
      fmt::format("image image2d[{} {}] {} {}", field_after(words, "image_width"),
                  field_after(words, "image_height"), field_after(words, "image_channel_order"),
                  field_after(words, "image_channel_data_type")));
  Elements& pixels = std::get<ImageArg>(argument.value).data;
  const NumericType type = parse_piglit_type(words[0]);
  const PiglitWords values(words.begin() + 1, std::ranges::find(words, "image_type"));
  pixels = reinterpreted(parse_piglit_data(type, pixels.count, values), pixels.type, pixels.count);
  return argument;
}

Argument parse_piglit_value(PiglitWords words) {
  if (words.size() < 2) throw InputError("expected an index, a type and values");
  if (words[0] == "buffer") return {"", parse_piglit_buffer(words.subspan(1))};
  if (words[0] == "image") return parse_piglit_image(words.subspan(1));
  if (words[0] != "sampler")
    return {"", ValueArg{parse_piglit_data(parse_piglit_type(words[0]), 1, words.subspan(1))}};
  const std::string_view normalized = field_after(words, "normalized_coords");
  return parse_argument(fmt::format(
      "sampler sampler {}normalized {} {}", normalized == "1" || normalized == "true" ? "" : "un",
      field_after(words, "addressing_mode"), field_after(words, "filter_mode")));
}

// The expectation takes the argument's type, so an input is seen in the type of its output.
Argument merge_directions(PiglitArgument& both, bool is_local) {
  if (both.null) {
    Elements& data = std::get<BufferArg>(both.input->value).data;
    if (is_local) return {"", LocalArg{data.type, std::max<size_t>(data.count, 1)}};
    data.count = 0;
  }
  if (!both.output) return std::move(*both.input);
  auto* buffer = std::get_if<BufferArg>(&both.output->value);
  Elements& data = buffer != nullptr ? buffer->data : std::get<ImageArg>(both.output->value).data;
  data.lanes = {};
  if (both.input) {
    const Elements* initial = memory_of(*both.input);
    if (initial == nullptr) throw InputError("an argument that is read back must be a buffer");
    data = reinterpreted(*initial, data.type, data.count);
  }
  return std::move(*both.output);
}

}  // namespace

void read_piglit_argument(PiglitArguments& arguments, std::string_view text, bool is_output) {
  const size_t index = parse_c_number(Scalar::ULong, take_word(text));
  const std::vector<std::string_view> all = split_words(text);
  PiglitWords words = all;
  const Tolerance tolerance = take_tolerance(words);
  PiglitArgument& both = arguments[index];
  std::optional<Argument>& slot = is_output ? both.output : both.input;
  if (slot) throw InputError(fmt::format("argument {} is given twice", index));
  slot = parse_piglit_value(words);
  if (!is_output) {
    both.null = words[0] == "buffer" && lower_case(words.back()) == "null";
    return;
  }
  const Elements* expected = memory_of(*slot);
  if (expected == nullptr || expected->lanes.empty()) {
    throw InputError("an output must be a buffer or an image, with values");
  }
  for (const uint64_t bits : expected->lanes) {
    both.allowed.push_back(allowed_within(expected->type.scalar, bits, tolerance));
  }
}

void add_piglit_arguments(KernelRun& test, PiglitArguments arguments,
                          const KernelPrototype* kernel) {
  if (!arguments.empty() && arguments.rbegin()->first != arguments.size() - 1) {
    throw InputError("the arguments' indices have a gap");
  }
  const bool named = kernel != nullptr && kernel->parameters.size() == arguments.size();
  for (auto& [index, both] : arguments) {
    const bool is_local = both.null && (named ? kernel->parameters[index].local
                                              : test.source.find("local ") != std::string::npos);
    Argument argument = merge_directions(both, is_local);
    argument.name = named ? kernel->parameters[index].name : fmt::format("#{}", index);
    if (!both.allowed.empty())
      test.expectations.push_back({argument.name, std::move(both.allowed)});
    test.arguments.push_back(std::move(argument));
  }
}

}  // namespace clhunt::testcase
