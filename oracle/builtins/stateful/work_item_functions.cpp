#include "oracle/builtins/stateful/bind.hpp"

namespace clhunt::oracle::stateful {
namespace {

struct Query {
  std::string_view name;
  size_t (*answer)(const WorkItem& item, const Machine& machine, size_t axis);
  size_t beyond_last_axis = 0;
};

size_t linear(const Triple& id, const Triple& size) {
  return (id[2] * size[1] + id[1]) * size[0] + id[0];
}

size_t global_linear_id(const WorkItem& item, const Geometry& geometry) {
  Triple id = item.global_id;
  for (size_t axis = 0; axis < id.size(); ++axis) id[axis] -= geometry.offset[axis];
  return linear(id, geometry.global);
}

using Item = const WorkItem&;
using Run = const Machine&;

constexpr std::array<Query, 17> kQueries = {{
    {"get_global_id", [](Item item, Run, size_t axis) { return item.global_id[axis]; }},
    {"get_local_id", [](Item item, Run, size_t axis) { return item.local_id[axis]; }},
    {"get_group_id", [](Item, Run run, size_t axis) { return run.group.id[axis]; }},
    {"get_global_offset", [](Item, Run run, size_t axis) { return run.geometry.offset[axis]; }},
    {"get_global_size", [](Item, Run run, size_t axis) { return run.geometry.global[axis]; }, 1},
    {"get_local_size", [](Item, Run run, size_t axis) { return run.group.size[axis]; }, 1},
    {"get_enqueued_local_size", [](Item, Run run, size_t axis) { return run.geometry.local[axis]; },
     1},
    {"get_num_groups", [](Item, Run run, size_t axis) { return run.geometry.groups(axis); }, 1},
    {"get_work_dim", [](Item, Run run, size_t) { return run.geometry.dimensions; }},
    {"get_global_linear_id",
     [](Item item, Run run, size_t) { return global_linear_id(item, run.geometry); }},
    {"get_local_linear_id",
     [](Item item, Run run, size_t) { return linear(item.local_id, run.group.size); }},
    {"get_sub_group_id", [](Item item, Run, size_t) { return item.sub_group; }},
    {"get_sub_group_local_id", [](Item item, Run, size_t) { return item.sub_group_lane; }},
    {"get_sub_group_size", [](Item item, Run, size_t) { return item.sub_group_size; }},
    {"get_max_sub_group_size", [](Item, Run run, size_t) { return run.sub_group_layout.size; }},
    {"get_num_sub_groups",
     [](Item, Run run, size_t) { return run.sub_group_layout.count_in(run.group.size); }},
    {"get_enqueued_num_sub_groups",
     [](Item, Run run, size_t) { return run.sub_group_layout.count_in(run.geometry.local); }},
}};

// `variant` is the row of kQueries.
const Instruction* answer_query(const Instruction& in, WorkItem& item) {
  const Query& query = kQueries[in.variant];
  const Guesses& unknowns = item.machine->unknowns;
  if (unknowns.local_size || (unknowns.global_size && !query.name.starts_with("get_local_"))) {
    item[in.result] = Lane::unknown(Cause::NotGiven, in.line);
    return &in + 1;
  }
  const size_t axis =
      in.site->arguments.empty() ? 0 : exact_bits(argument(in, item, 0), query.name);
  const size_t answer =
      axis < Triple().size() ? query.answer(item, *item.machine, axis) : query.beyond_last_axis;
  item[in.result] = Lane::exact(answer & bit_mask(in.type));
  return &in + 1;
}

}  // namespace

bool bind_work_item_function(CallSite& site, Instruction& instruction) {
  const auto* query = std::ranges::find(kQueries, site.name, &Query::name);
  if (query == kQueries.end()) return false;
  instruction.run = answer_query;
  instruction.variant = static_cast<uint8_t>(query - kQueries.begin());
  return true;
}

}  // namespace clhunt::oracle::stateful
