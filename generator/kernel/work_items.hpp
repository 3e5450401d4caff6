// Work-item ids and barriers. The ids count linearly from zero whatever the launch, and the items
// of one group have consecutive global ids. Only some_id draws.
#pragma once

#include "generator/kernel/builder.hpp"

namespace clhunt::generator {

// Each is an int or a uint.
Expr global_id(Builder& b);
Expr local_id(Builder& b);
Expr group_id(Builder& b);
Expr some_id(Builder& b);
// The number of items in this group, as a call or a literal.
Expr group_size(Builder& b);
// A small size_t as a uint. The cast is dropped where its width cannot matter.
Expr from_size_t(const Expr& value);
// A call such as get_num_groups(1), as a uint.
Expr work_item_query(std::string name, int axis, const Range& range, bool uniform);

// The declarations of the ids that the kernel has used.
Block id_declarations(Builder& b);

// Whether the items of a group can exchange values here.
bool can_share(Builder& b);
// One of the kernel's types, of which local memory has room for two per item.
NumericType some_shareable_type(Builder& b);
// Orders at least this space.
void emit_barrier(Builder& b, Space space);

}  // namespace clhunt::generator
