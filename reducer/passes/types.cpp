// Spells out typedefs of numbers, and turns all numbers of one kind into `int` or `float`.

#include <cmath>

#include "reducer/passes/pass.hpp"
#include "reducer/source/type_words.hpp"

namespace clhunt::reducer {
namespace {

uint64_t convert_bits(Scalar from, Scalar to, uint64_t bits) {
  if (is_floating(to)) return encode_float(to, decode_float(from, bits));
  if (!is_floating(from))
    return (is_unsigned(from) ? bits : sign_extend(from, bits)) & bit_mask(to);
  const double value = decode_float(from, bits);
  return std::abs(value) < 1e9 ? static_cast<uint64_t>(static_cast<int64_t>(value)) & bit_mask(to)
                               : 0;
}

void retype_data(Elements& data, Scalar from, Scalar to) {
  if (data.type.scalar != from) return;
  data.type.scalar = to;
  LaneList converted;
  for (const uint64_t lane : data.lanes) converted.push_back(convert_bits(from, to, lane));
  data.lanes = std::move(converted);
}

Change retype(const ParsedCase& parsed, Scalar from, Scalar to) {
  Change change{.bonus = 0.5, .subject = std::string(name_of(from))};
  if (byte_size(from) == byte_size(to) && is_integer(from)) change.risk = 0.4;
  for (const Token& token : parsed.tokens()) {
    const auto word = parse_type_word(token.text);
    if (word && word->names_scalar && word->type.scalar == from) {
      change.edits.push_back({range_of(token), word->spell_with({to, word->type.width})});
    }
  }
  change.adjust = [from, to](KernelRun& test) {
    for (Argument& argument : test.arguments) {
      if (auto* value = std::get_if<ValueArg>(&argument.value)) retype_data(value->data, from, to);
      if (auto* buffer = std::get_if<BufferArg>(&argument.value))
        retype_data(buffer->data, from, to);
      auto* local = std::get_if<LocalArg>(&argument.value);
      if (local != nullptr && local->type.scalar == from) local->type.scalar = to;
    }
  };
  return change;
}

}  // namespace

Changes simplify_types(const ParsedCase& parsed) {
  Changes changes;
  for (const Scalar from : kScalars) {
    if (from == Scalar::Int) continue;
    const bool to_float = from == Scalar::Half || from == Scalar::Double;
    Change change = retype(parsed, from, to_float ? Scalar::Float : Scalar::Int);
    if (!change.edits.empty()) changes.push_back(std::move(change));
  }
  return changes;
}

Changes resolve_typedefs(const ParsedCase& parsed) {
  Changes changes;
  for (const DeclId id : parsed.declarations(DeclKind::Typedef)) {
    const Type& type = parsed.tree().type_of(id);
    const Range whole = parsed.range(id);
    if (type.kind != TypeKind::Numeric || type.is_volatile || type.is_const ||
        parsed.text(whole).find_first_of("{(") != std::string::npos) {
      continue;
    }
    Edits edits = {{{whole.begin, range_of(parsed.token_after(whole.end)).end}, ""}};
    for (const Mention& mention : parsed.tree().mentions) {
      if (mention.decl == id) edits.push_back({mention.range, name_of(type.numeric)});
    }
    changes.push_back({std::move(edits)});
  }
  return changes;
}

}  // namespace clhunt::reducer
