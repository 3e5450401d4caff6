// Bit fields and integer dot products: extensions, and part of OpenCL C 3.1.
#include "oracle/builtins/stateful/bind.hpp"
#include "oracle/values/integer_bounds.hpp"

namespace clhunt::oracle::stateful {
namespace {

enum class BitFunction : uint8_t { Insert, ExtractSigned, ExtractUnsigned, Reverse };

Lane bit_function_lane(BitFunction function, Scalar type, const std::array<uint64_t, 4>& arguments,
                       int line) {
  const auto width = static_cast<uint64_t>(bit_width(type));
  const uint64_t base = arguments[0];
  if (function == BitFunction::Reverse) {
    uint64_t reversed = 0;
    for (uint64_t bit = 0; bit < width; ++bit) reversed = reversed << 1 | (base >> bit & 1);
    return Lane::exact(reversed);
  }
  const uint64_t offset = arguments[function == BitFunction::Insert ? 2 : 1];
  const uint64_t count = arguments[function == BitFunction::Insert ? 3 : 2];
  if (offset + count > width) return Lane::unspecified(Cause::OutsideDomain, line);
  if (count == 0) return Lane::exact(function == BitFunction::Insert ? base : 0);
  const uint64_t mask = ~uint64_t{0} >> (64 - count);
  if (function == BitFunction::Insert) {
    return Lane::exact((base & ~(mask << offset)) | (arguments[1] & mask) << offset);
  }
  const uint64_t field = base >> offset & mask;
  const bool is_negative = function == BitFunction::ExtractSigned && field >> (count - 1) != 0;
  return Lane::exact(is_negative ? (field | ~mask) & bit_mask(type) : field);
}

std::vector<Value> all_arguments(const Instruction& in, const WorkItem& item) {
  std::vector<Value> values;
  values.reserve(in.site->arguments.size());
  for (const Operand& operand : in.site->arguments) values.push_back(item.read(operand));
  return values;
}

// `variant` is the BitFunction.
const Instruction* call_bit_function(const Instruction& in, WorkItem& item) {
  const std::vector<Value> values = all_arguments(in, item);
  for (Register i = 0; i < in.width; ++i) {
    std::array<uint64_t, 4> bits = {};
    Lane worst = {};
    for (size_t place = 0; place < values.size(); ++place) {
      bits.at(place) = values[place].broadcast(i).bits;
      worst = worse(worst, values[place].broadcast(i));
    }
    item[in.result + i] = worst.is_exact() ? bit_function_lane(static_cast<BitFunction>(in.variant),
                                                               in.type, bits, in.line)
                                           : opaque(worst, in.line);
  }
  return &in + 1;
}

// A packed operand is a uint, and the function's name gives its sign: dot_4x8packed_su_int.
Wide dot_factor(const Instruction& in, const Value& operand, size_t side, size_t lane) {
  if (operand.width() == 4) return bounds_of(operand.scalar(), operand[lane]).low;
  const bool is_signed = in.site->name.at(in.site->name.find("packed_") + 7 + side) == 's';
  const Lane byte = Lane::exact(operand[0].bits >> (8 * lane) & 0xff);
  return bounds_of(is_signed ? Scalar::Char : Scalar::UChar, byte).low;
}

// A third argument is added with saturation.
const Instruction* call_integer_dot(const Instruction& in, WorkItem& item) {
  const std::vector<Value> values = all_arguments(in, item);
  Lane worst = {};
  for (const Value& value : values) {
    for (const Lane& lane : value.lanes()) worst = worse(worst, lane);
  }
  Wide sum = values.size() == 3 ? bounds_of(in.type, values[2][0]).low : 0;
  for (size_t lane = 0; lane < 4; ++lane) {
    sum += dot_factor(in, values[0], 0, lane) * dot_factor(in, values[1], 1, lane);
  }
  const auto [least, most] = bounds_of(in.type);
  item[in.result] =
      worst.is_exact()
          ? Lane::exact(static_cast<uint64_t>(std::clamp(sum, least, most)) & bit_mask(in.type))
          : opaque(worst, in.line);
  return &in + 1;
}

}  // namespace

bool bind_bit_function(CallSite& site, Instruction& instruction) {
  constexpr std::array<std::string_view, 4> kNames = {"bitfield_insert", "bitfield_extract_signed",
                                                      "bitfield_extract_unsigned", "bit_reverse"};
  if (const auto* name = std::ranges::find(kNames, site.name); name != kNames.end()) {
    instruction.variant = static_cast<uint8_t>(name - kNames.begin());
    instruction.run = call_bit_function;
  } else if (site.name == "dot" || site.name.starts_with("dot_")) {
    instruction.run = call_integer_dot;
  }
  return instruction.run != nullptr;
}

}  // namespace clhunt::oracle::stateful
