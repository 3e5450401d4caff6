#include "generator/kernel/work_items.hpp"

#include <stdexcept>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

std::string id_declarator(const Builder& b, const std::string& name) {
  const IdStyle style = b.plan.id_style;
  return (style == IdStyle::Int ? "int " : style == IdStyle::SizeT ? "size_t " : "uint ") + name;
}

Expr id_value(Builder& b, const std::string& name, std::string query, int count, bool uniform) {
  const Range range = Range::up_to(count - 1);
  const IdStyle style = b.plan.id_style;
  if (style == IdStyle::Calls) return work_item_query(std::move(query), 0, range, uniform);
  b.import(name, id_declarator(b, name));
  const Expr id = named(name, style == IdStyle::Int ? kInt : kUInt, range, uniform);
  return style == IdStyle::SizeT ? from_size_t(id) : id;
}

// id(0) + size(0) * (id(1) + size(1) * id(2)), in size_t.
Expr linear_id(const Geometry& geometry, const char* id, const char* size) {
  const auto query = [](const char* name, int axis) {
    return builtin(name, {number(axis)}, kUInt);
  };
  Expr linear = query(id, geometry.dimensions - 1);
  for (int axis = geometry.dimensions - 2; axis >= 0; --axis) {
    linear = query(id, axis) + query(size, axis) * linear;
  }
  return linear;
}

}  // namespace

Expr global_id(Builder& b) {
  return id_value(b, "gid", "get_global_id", b.plan.geometry.items(), false);
}

Expr local_id(Builder& b) {
  if (b.plan.geometry.has_null_local) return global_id(b);
  return id_value(b, "lid", "get_local_id", b.plan.geometry.group_size(), false);
}

Expr group_id(Builder& b) {
  if (b.plan.geometry.has_null_local) return number(0);
  return id_value(b, "group", "get_group_id", b.plan.geometry.groups(), true);
}

Expr some_id(Builder& b) { return b.random.chance(50) ? global_id(b) : local_id(b); }

Expr group_size(Builder& b) {
  const Geometry& geometry = b.plan.geometry;
  const int size = geometry.group_size();
  if (geometry.dimensions > 1 || geometry.has_null_local || b.plan.id_style == IdStyle::Int) {
    return number(size);
  }
  return work_item_query("get_local_size", 0, {geometry.is_ragged() ? 1 : size, size}, true);
}

Expr from_size_t(const Expr& value) {
  Expr wide = value;
  wide.type = {Scalar::ULong};
  return node(Expr::Form::Cast, "uint", {std::move(wide)}, kUInt, value.range);
}

Expr work_item_query(std::string name, int axis, const Range& range, bool uniform) {
  Expr call = builtin(std::move(name), kUInt, range, {number(axis)});
  call.uniform = uniform || range.is_single();
  return from_size_t(call);
}

Block id_declarations(Builder& b) {
  const Geometry& geometry = b.plan.geometry;
  const auto& wanted = b.frames.front().imports;
  const bool from_parts =
      geometry.dimensions > 1 && !geometry.has_null_local && wanted.contains("gid");
  Block block;
  const auto add = [&](const char* name, Expr value) {
    if (from_parts || wanted.contains(name)) {
      block.push_back(declaration(id_declarator(b, name), std::move(value)));
    }
  };
  add("lid", linear_id(geometry, "get_local_id", "get_local_size"));
  add("group", linear_id(geometry, "get_group_id", "get_num_groups"));
  Expr global = linear_id(geometry, "get_global_id", "get_global_size");
  if (geometry.has_offset()) global = global - builtin("get_global_offset", {number(0)}, kUInt);
  if (from_parts) {
    const Range any = full_range(Scalar::UInt);
    global = named("group", kUInt, any) * geometry.group_size() + named("lid", kUInt, any);
  }
  add("gid", std::move(global));
  return block;
}

bool can_share(Builder& b) {
  const Geometry& geometry = b.plan.geometry;
  return b.converged() && !geometry.is_ragged() &&
         has_local_room(b, kUInt, 2 * geometry.group_size());
}

NumericType some_shareable_type(Builder& b) {
  const NumericType type = some_type(b);
  return has_local_room(b, type, 2 * b.plan.geometry.group_size()) ? type : kUInt;
}

void emit_barrier(Builder& b, Space space) {
  if (!b.converged()) throw std::logic_error("the generator placed a barrier in divergent code");
  const char* flags = space == Space::Local ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE";
  if (b.random.chance(8)) flags = "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE";
  const bool newer = b.plan.language >= Language::C20 && b.random.chance(40);
  b.emit(builtin(newer ? "work_group_barrier" : "barrier", {word(flags)}));
  ++b.group_operations;
}

}  // namespace clhunt::generator
