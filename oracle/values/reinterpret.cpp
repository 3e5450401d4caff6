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
  Value result(to, Lane::unknown(Cause::ImplementationDefined, context.line));
  if (value.width() == to.width || (value.width() == 4 && to.width == 3)) {
    std::copy_n(value.lanes().begin(), to.width, result.lanes().begin());
  }
  return result;
}

}  // namespace clhunt::oracle
