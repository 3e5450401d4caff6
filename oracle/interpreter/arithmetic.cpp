#include <fmt/core.h>

#include <utility>

#include "oracle/interpreter/contraction.hpp"
#include "oracle/interpreter/fork.hpp"
#include "oracle/interpreter/handlers.hpp"
#include "oracle/values/integer_bounds.hpp"

namespace clhunt::oracle::interpreter::op {
namespace {

// Steps are meant to follow time, and floating lanes take longer.
constexpr uint64_t kFloatingLaneSteps = 8;

[[gnu::noinline]] const Instruction* integer_binary(const Instruction& in, WorkItem& item) {
  const Context& context = item.context_at(in);
  for (Register i = 0; i < in.width; ++i) {
    item[in.result + i] =
        binary(static_cast<BinaryOp>(in.variant), in.type, item[in.a + i], item[in.b + i], context);
  }
  item.machine->steps += in.width;
  return &in + 1;
}

const Instruction* floating_binary(const Instruction& in, WorkItem& item) {
  const Context& context = item.context_at(in);
  for (Register i = 0; i < in.width; ++i) {
    item[in.result + i] = contracting_binary(static_cast<BinaryOp>(in.variant), in.type,
                                             item[in.a + i], item[in.b + i], in.flag, context);
  }
  item.machine->steps += in.width * kFloatingLaneSteps;
  return &in + 1;
}

// work_group_any and its kin give "some nonzero value", which is a range of unsigned integers.
Lane compare_lanes(Comparison comparison, Scalar type, const Lane& a, const Lane& b,
                   const Context& context) {
  const bool is_nonzero = a.kind == Lane::Kind::Range && a.measure == Scalar::UInt && a.bits != 0;
  if (is_nonzero && b.is_exact() && b.bits == 0 && comparison <= Comparison::NotEqual) {
    return Lane::exact(comparison == Comparison::NotEqual ? 1 : 0);
  }
  return oracle::compare(comparison, type, a, b, context);
}

[[gnu::noinline]] const Instruction* general_jump_if(const Instruction& in, WorkItem& item) {
  const Lane holds = compare_lanes(static_cast<Comparison>(in.variant), in.type, item[in.a],
                                   item[in.b], item.context_at(in));
  if (holds.is_exact()) return &in + (holds.bits != 0 ? in.jump : 1);
  if (holds.is_indeterminate()) reject_inexact(holds, "a branch");
  const bool is_never_taken =
      in.a == in.b && static_cast<Comparison>(in.variant) == Comparison::Less;
  return is_never_taken ? &in + 1 : follow_both_ways(in, item, holds);
}

// False where the general handler has more to say: on overflow, and for awkward divisions.
template <BinaryOp Operation, Scalar Type>
bool plain_result(uint64_t a, uint64_t b, uint64_t& bits) {
  if constexpr (Operation <= BinaryOp::Multiply) {
    return detail::ring_operation(Operation, Type, a, b, bits);
  } else if constexpr (Operation <= BinaryOp::Remainder) {
    if (b == 0 || (!is_unsigned(Type) && ((a | b) & sign_bit(Type)) != 0)) return false;
    bits = Operation == BinaryOp::Divide ? a / b : a % b;
  } else if constexpr (Operation <= BinaryOp::Xor) {
    bits = Operation == BinaryOp::And ? a & b : Operation == BinaryOp::Or ? a | b : a ^ b;
  } else {
    bits = detail::shift(Operation, Type, a, b);
  }
  return true;
}

// Scalar integers make up most of what runs, so each operation and type has a handler of its own.
template <size_t Operation, Scalar Type>
struct ScalarBinary {
  [[gnu::flatten]] static const Instruction* run(const Instruction& in, WorkItem& item) {
    const Lane& a = item[in.a];
    const Lane& b = item[in.b];
    uint64_t bits = 0;
    if (!a.is_exact() || !b.is_exact() ||
        !plain_result<static_cast<BinaryOp>(Operation), Type>(a.bits, b.bits, bits)) {
      return integer_binary(in, item);
    }
    item[in.result] = Lane::exact(bits);
    return &in + 1;
  }
};

template <size_t Operation, Scalar Type>
struct ScalarJumpIf {
  static const Instruction* run(const Instruction& in, WorkItem& item) {
    const Lane& a = item[in.a];
    const Lane& b = item[in.b];
    if (!a.is_exact() || !b.is_exact()) return general_jump_if(in, item);
    constexpr uint64_t kBias = is_unsigned(Type) ? 0 : sign_bit(Type);
    const bool holds =
        detail::holds(static_cast<Comparison>(Operation), a.bits ^ kBias, b.bits ^ kBias);
    return &in + (holds ? in.jump : 1);
  }
};

constexpr bool has_own_handlers(NumericType type) {
  return type.width == 1 && type.scalar >= Scalar::Int && type.scalar <= Scalar::ULong;
}

template <template <size_t, Scalar> typename Family, size_t... Operations>
Handler own_handler(size_t operation, Scalar type, std::index_sequence<Operations...> /*unused*/) {
  using enum Scalar;
  constexpr std::array kTable = {
      std::array<Handler, 4>{Family<Operations, Int>::run, Family<Operations, UInt>::run,
                             Family<Operations, Long>::run, Family<Operations, ULong>::run}...};
  return kTable.at(operation).at(static_cast<size_t>(type) - static_cast<size_t>(Int));
}

Register listed_lane(const Instruction& in, Register position) {
  return in.immediate >> (4 * position) & 0xf;
}

// Nothing if it is open.
std::optional<Register> lane_index(const Instruction& in, WorkItem& item) {
  if (const Lane& lane = item[in.b]; !lane.is_exact() && !lane.is_indeterminate()) {
    if (!Bounds{0, in.variant - 1}.contains(bounds_of(in.type, lane))) {
      doubt(item, lane, "is a subscript, which may lie outside its vector");
    }
    return std::nullopt;
  }
  const uint64_t index = exact_bits(item[in.b], "a vector's subscript");
  if (index >= in.variant) {
    throw Fault(Problem::OutOfBounds,
                fmt::format("the subscript {} is outside a vector of {} lanes",
                            sign_extend(in.type, index), in.variant));
  }
  return static_cast<Register>(index);
}

}  // namespace

Handler binary_for(BinaryOp operation, NumericType type) {
  if (is_floating(type.scalar)) return floating_binary;
  if (!has_own_handlers(type)) return integer_binary;
  constexpr size_t kCount = static_cast<size_t>(BinaryOp::ShiftRight) + 1;
  return own_handler<ScalarBinary>(static_cast<size_t>(operation), type.scalar,
                                   std::make_index_sequence<kCount>());
}

Handler jump_if_for(Comparison comparison, Scalar type) {
  if (!has_own_handlers({type, 1})) return general_jump_if;
  constexpr size_t kCount = static_cast<size_t>(Comparison::GreaterEqual) + 1;
  return own_handler<ScalarJumpIf>(static_cast<size_t>(comparison), type,
                                   std::make_index_sequence<kCount>());
}

const Instruction* unary(const Instruction& in, WorkItem& item) {
  const Context& context = item.context_at(in);
  for (Register i = 0; i < in.width; ++i) {
    item[in.result + i] =
        is_floating(in.type)
            ? contracting_negate(in.type, item[in.a + i], context)
            : oracle::unary(static_cast<UnaryOp>(in.variant), in.type, item[in.a + i], context);
  }
  return &in + 1;
}

const Instruction* multiply_add(const Instruction& in, WorkItem& item) {
  const Context& context = item.context_at(in);
  for (Register i = 0; i < in.width; ++i) {
    const Lane& a = item[in.a + i];
    const Lane& b = item[in.b + i];
    const Lane c = unrounded(in.type, item[in.c + i]);
    item[in.result + i] = passes_product_on(in.type, a, b)
                              ? oracle::multiply_add(in.type, unrounded(in.type, a),
                                                     unrounded(in.type, b), c, context)
                              : oracle::multiply_add(in.type, a, b, c, context);
  }
  item.machine->steps += in.width * 2 * kFloatingLaneSteps;
  return &in + 1;
}

const Instruction* compare(const Instruction& in, WorkItem& item) {
  const Context& context = item.context_at(in);
  for (Register i = 0; i < in.width; ++i) {
    const Lane holds = compare_lanes(static_cast<Comparison>(in.variant), in.type, item[in.a + i],
                                     item[in.b + i], context);
    item[in.result + i] = in.width != 1      ? as_mask(in.type, holds)
                          : holds.is_exact() ? holds
                                             : within(Scalar::Int, {0, 1}, holds, in.line);
  }
  return &in + 1;
}

const Instruction* convert(const Instruction& in, WorkItem& item) {
  item[in.result] = cast(static_cast<Scalar>(in.variant), in.type, item[in.a], item.context_at(in));
  return &in + 1;
}

const Instruction* reinterpret(const Instruction& in, WorkItem& item) {
  Value source(NumericType{static_cast<Scalar>(in.variant), static_cast<int>(in.b)});
  std::copy_n(&item[in.a], in.b, source.lanes().begin());
  item.write(in.result, oracle::reinterpret(source, {in.type, in.width}, item.context_at(in)));
  return &in + 1;
}

const Instruction* select(const Instruction& in, WorkItem& item) {
  const Context& context = item.context_at(in);
  for (Register i = 0; i < in.width; ++i) {
    item[in.result + i] =
        choose_by_top_bit(in.type, item[in.c + i], item[in.a + i], item[in.b + i], context);
  }
  return &in + 1;
}

const Instruction* move(const Instruction& in, WorkItem& item) {
  for (Register i = 0; i < in.width; ++i) item[in.result + i] = item[in.a + i];
  return &in + 1;
}

// Compilers take arguments and results to be initialised, and may delete a call if one is not.
const Instruction* pass(const Instruction& in, WorkItem& item) {
  for (Register i = 0; i < in.width; ++i) {
    const Lane& lane = item[in.a + i];
    if (lane.kind == Lane::Kind::Uninitialised) reject_inexact(lane, "an argument or a result");
    item[in.result + i] = lane;
  }
  return &in + 1;
}

const Instruction* splat(const Instruction& in, WorkItem& item) {
  std::fill_n(&item[in.result], in.width, item[in.a]);
  return &in + 1;
}

const Instruction* forget(const Instruction& in, WorkItem& item) {
  std::fill_n(&item[in.result], in.width, Lane::uninitialised(in.line));
  return &in + 1;
}

const Instruction* gather(const Instruction& in, WorkItem& item) {
  for (Register i = 0; i < in.width; ++i) {
    const Register lane = listed_lane(in, i);
    item[in.result + i] =
        lane < in.variant ? item[in.a + lane] : Lane::unspecified(Cause::FourthLane, in.line);
  }
  return &in + 1;
}

const Instruction* scatter(const Instruction& in, WorkItem& item) {
  for (Register i = 0; i < in.width; ++i) item[in.result + listed_lane(in, i)] = item[in.a + i];
  return &in + 1;
}

const Instruction* extract_lane(const Instruction& in, WorkItem& item) {
  const std::optional<Register> index = lane_index(in, item);
  item[in.result] = index ? item[in.a + *index] : opaque(item[in.b], in.line);
  return &in + 1;
}

const Instruction* insert_lane(const Instruction& in, WorkItem& item) {
  if (const std::optional<Register> index = lane_index(in, item)) {
    item[in.result + *index] = item[in.a];
  } else {
    std::fill_n(&item[in.result], in.variant, opaque(item[in.b], in.line));
  }
  return &in + 1;
}

}  // namespace clhunt::oracle::interpreter::op
