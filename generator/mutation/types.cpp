// Mutations that change a type throughout the source and its arguments.
#include <cmath>

#include "generator/mutation/site.hpp"
#include "reducer/source/type_words.hpp"

namespace clhunt::mutation {
namespace {

using Retyping = std::function<NumericType(NumericType)>;

uint64_t lane_as(Scalar from, Scalar to, uint64_t bits) {
  if (is_integer(from) && is_integer(to))
    return (is_unsigned(from) ? bits : static_cast<uint64_t>(sign_extend(from, bits))) &
           bit_mask(to);
  const double value =
      is_floating(from) ? decode_float(from, bits) : static_cast<double>(sign_extend(from, bits));
  if (is_floating(to)) return encode_float(to, value);
  const bool fits = std::abs(value) < 0x1p62;
  return static_cast<uint64_t>(static_cast<int64_t>(fits ? value : 0)) & bit_mask(to);
}

void retype(Argument& argument, const Retyping& retyping) {
  if (auto* local = std::get_if<LocalArg>(&argument.value)) local->type = retyping(local->type);
  Elements* data = elements_of(argument);
  if (data == nullptr || std::holds_alternative<ImageArg>(argument.value)) return;
  const NumericType type = retyping(data->type);
  std::vector<uint64_t> lanes = data->lanes.first(data->count * static_cast<size_t>(type.width));
  for (uint64_t& lane : lanes) lane = lane_as(data->type.scalar, type.scalar, lane);
  *data = {type, data->count, lanes};
}

// (int4)(a, b, c, d) gets as many parts as it has lanes now.
void refill_literals(const ParsedCase& host, const Retyping& retyping, Edits& edits) {
  for (const ExprId id : host.expressions()) {
    const Expr& literal = host[id];
    if (literal.kind != ExprKind::VectorLiteral) continue;
    const NumericType type = host[literal.type].numeric;
    const auto lanes = static_cast<size_t>(retyping(type).width);
    const std::vector<ExprId>& parts = literal.operands;
    if (std::ssize(parts) != type.width || lanes == parts.size()) continue;
    std::string more;
    for (size_t lane = parts.size(); lane < lanes; ++lane)
      more += ", " + host.text(parts[lane % parts.size()]);
    const uint32_t end = host.range(parts.back()).end;
    edits.push_back({{host.range(parts[std::min(lanes, parts.size()) - 1]).end, end}, more});
  }
}

KernelRun retyped(const Site& site, const Retyping& retyping) {
  Edits edits;
  refill_literals(site.host, retyping, edits);
  for (const testcase::Token& token : site.host.tokens()) {
    const auto word = reducer::parse_type_word(token.text);
    if (word && !token.in_directive && retyping(word->type) != word->type)
      edits.push_back({reducer::range_of(token), word->spell_with(retyping(word->type))});
  }
  KernelRun run = site.edited(edits);
  for (Argument& argument : run.arguments) retype(argument, retyping);
  return run;
}

std::optional<NumericType> some_named_type(const Site& site, int least_width) {
  const auto mention = site.any_of<Mention>(site.host.tree().mentions, [&](const Mention& each) {
    if (each.type == TypeId::None) return false;
    const Type& type = site.host[each.type];
    return type.kind == TypeKind::Numeric && type.numeric.width >= least_width;
  });
  return mention ? std::optional(site.host[mention->type].numeric) : std::nullopt;
}

}  // namespace

Changed change_type(const Site& site) {
  const std::optional<NumericType> old = some_named_type(site, 1);
  if (!old) return {};
  using enum Scalar;
  const Scalar wanted =
      is_floating(old->scalar)
          ? site.random.one_of({Float, Double, Double, Int})
          : site.random.one_of({Char, UChar, Short, UShort, Int, UInt, Long, ULong});
  // Scalars count loops and index arrays, and need their range.
  const bool spares_scalars = old->width > 1 && is_integer(old->scalar);
  return retyped(site, [&](NumericType type) {
    const bool changes = type.scalar == old->scalar && (type.width > 1 || !spares_scalars);
    return changes ? NumericType{wanted, type.width} : type;
  });
}

Changed change_width(const Site& site) {
  const std::optional<NumericType> old = some_named_type(site, 2);
  if (!old) return {};
  const int wanted = site.random.one_of({2, 3, 4, 8, 16});
  return retyped(site, [&](NumericType type) {
    return type.width == old->width ? NumericType{type.scalar, wanted} : type;
  });
}

}  // namespace clhunt::mutation
