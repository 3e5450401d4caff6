#include <vector>

#include "oracle/values/convert.hpp"

namespace clhunt::oracle {

Lane byte_of(const Lane& lane, size_t index, int line) {
  const auto from_here_up = [&](uint64_t bits) { return bits >> (8 * index); };
  const bool settled = lane.is_exact() || (lane.kind == Lane::Kind::Range &&
                                           from_here_up(lane.bits) == from_here_up(lane.high));
  return settled ? Lane::exact(from_here_up(lane.bits) & 0xff) : opaque(lane, line);
}

Lane join_bytes(std::span<const Lane> bytes, int line) {
  Lane worst = {};
  uint64_t bits = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    worst = worse(worst, bytes[i]);
    bits |= bytes[i].bits << (8 * i);
  }
  return worst.is_exact() ? Lane::exact(bits) : opaque(worst, line);
}

Value reinterpret(const Value& value, NumericType to, const Context& context) {
  Value result(to, Lane::unspecified(Cause::FourthLane, context.line));
  const size_t from_size = byte_size(value.scalar());
  const size_t to_size = byte_size(to.scalar);
  if (from_size == to_size) {
    std::copy_n(value.lanes().begin(), std::min(value.width(), to.width), result.lanes().begin());
    return result;
  }
  std::vector<Lane> bytes(to.byte_size(), result[0]);
  for (size_t i = 0; i < std::min(value.lanes().size() * from_size, bytes.size()); ++i) {
    bytes[i] = byte_of(value[i / from_size], i % from_size, context.line);
  }
  for (int i = 0; i < to.width; ++i) {
    result[i] = join_bytes(std::span(bytes).subspan(i * to_size, to_size), context.line);
  }
  return result;
}

}  // namespace clhunt::oracle
