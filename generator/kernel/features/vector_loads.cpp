// vloadn and vstoren, and their forms for half values in memory.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

std::string width_suffix(int width) { return width == 1 ? "" : std::to_string(width); }

// A private array of the type's lanes that is long enough for one vector.
std::optional<Variable> some_lane_array(Builder& b, NumericType type) {
  const std::vector<Variable*> arrays = variables_where(b, [&](const Variable& variable) {
    const Type& array = variable.type;
    return is_pointable(variable) && !array.record && array.number == NumericType{type.scalar} &&
           !array.extents.empty() && array.extents[0] >= type.width;
  });
  if (arrays.empty()) return std::nullopt;
  return *b.random.pick(arrays);
}

Expr some_offset(Builder& b) {
  const bool is_own = !b.control().uniform_only && b.random.chance(60);
  return without_idle_cast(is_own ? global_id(b) : some_index(b, 4));
}

}  // namespace

std::optional<Expr> vector_load(Builder& b, NumericType type, int /*depth*/) {
  const int width = type.width > 1 ? type.width : some_type(b).width;
  if (width == 1 || (type.width == 1 && b.random.chance(60))) return std::nullopt;
  const NumericType loaded = {type.scalar, width};
  const std::string name = "vload" + width_suffix(width);
  if (const auto array = some_lane_array(b, loaded); array && !b.control().uniform_only) {
    const Expr start = some_index(b, array->type.extents[0] - width + 1);
    return convert(
        b, builtin(name, loaded, array->type.range, {number(0), advanced(array->place, start)}),
        type);
  }
  const int skipped = b.random.one_of({0, 0, 1, 3});  // only the lanes need to be aligned
  const int vectors = std::max(4, b.plan.geometry.items());
  const Buffer input = some_input(b, {type.scalar}, vectors * width + 3);
  const Expr start = advanced(pointer_to(b, input), number(skipped));
  return convert(b, builtin(name, loaded, input.range, {some_offset(b), start}), type);
}

bool vector_store(Builder& b) {
  const NumericType type = some_type(b);
  if (type.width == 1) return false;
  const std::string name = "vstore" + width_suffix(type.width);
  if (const std::optional<Variable> array = some_lane_array(b, type)) {
    b.emit(builtin(name, {expression_within(b, type, array->type.range), number(0), array->place}));
    return true;
  }
  if (!b.can_add_parameter()) return false;
  const int skipped = b.random.one_of({0, 0, 1});
  const int count = b.plan.geometry.items() * type.width + skipped;
  const Buffer output = add_output(b, {type.scalar}, count, full_range(type.scalar));
  b.emit(builtin(name, {expression(b, type), without_idle_cast(global_id(b)),
                        advanced(pointer_to(b, output), number(skipped))}));
  return true;
}

// These need no extension: the values are floats, and half only in memory.
bool half_storage(Builder& b) {
  if (!b.can_add_parameter() || !b.plan.has(Feature::Float)) return false;
  const NumericType type = {Scalar::Float, some_type(b).width};
  // The aligned form may touch the padding of a 3-vector.
  const bool aligned = type.width > 1 && type.width != 3 && b.random.chance(30);
  const std::string form = (aligned ? "a_half" : "_half") + width_suffix(type.width);
  const int count = b.plan.geometry.items() * type.width;
  const Expr offset = without_idle_cast(global_id(b));
  if (b.random.chance(50)) {
    const Range range = Range::around_zero(255, 2);
    const Buffer input = add_input(b, some_elements(b, {Scalar::Half}, count, range), range);
    absorb(b, builtin("vload" + form, type, range, {offset, pointer_to(b, input)}));
  } else {
    const Buffer output = add_output(b, {Scalar::Half}, count, full_range(Scalar::Half));
    const std::string mode = b.random.one_of({"", "_rte", "_rtz", "_rtp", "_rtn"});
    b.emit(builtin("vstore" + form + mode, {expression(b, type), offset, pointer_to(b, output)}));
  }
  return true;
}

}  // namespace clhunt::generator
