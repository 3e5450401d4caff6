#include "generator/kernel/builtin_names.hpp"

#include <string_view>

namespace clhunt::generator {

std::vector<std::string> directly_called_builtins() {
  using Parts = std::initializer_list<std::string_view>;
  std::vector<std::string> names;
  // Every stem with every ending.
  const auto add = [&](Parts stems, Parts endings = {""}) {
    for (const std::string_view stem : stems) {
      for (const std::string_view ending : endings)
        names.push_back(std::string(stem).append(ending));
    }
  };
  add({"convert", "convert_sat", "vstore_half", "vstorea_half"},
      {"", "_rte", "_rtz", "_rtp", "_rtn"});
  add({"as_type", "vload", "vstore", "vload_half", "vloada_half", "printf", "prefetch"});
  add({"barrier", "work_group_barrier", "sub_group_barrier"});
  add({"mem_fence", "read_mem_fence", "write_mem_fence"});
  add({"async_work_group_copy", "async_work_group_strided_copy", "wait_group_events"});
  add({"get_"},
      {"work_dim", "global_id", "global_size", "global_offset", "local_id", "local_size",
       "group_id", "num_groups", "global_linear_id", "local_linear_id", "enqueued_local_size",
       "sub_group_size", "sub_group_local_id", "image_width", "image_height"});
  add({"atomic_", "atom_"}, {"add", "sub", "inc", "dec", "min", "max", "and", "or", "xor"});
  add({"atomic_xchg", "atomic_cmpxchg"});
  add({"atomic_fetch_add", "atomic_fetch_sub", "atomic_fetch_min", "atomic_fetch_max",
       "atomic_fetch_and", "atomic_fetch_or", "atomic_fetch_xor"},
      {"_explicit"});
  add({"work_group_", "sub_group_"}, {"any", "all", "broadcast", "scan_exclusive_add"});
  add({"work_group_reduce_", "work_group_scan_inclusive_", "sub_group_reduce_",
       "sub_group_scan_inclusive_"},
      {"add", "min", "max"});
  add({"work_group_scan_exclusive_"}, {"min", "max"});
  add({"read_image", "write_image"}, {"f", "i", "ui"});
  return names;
}

}  // namespace clhunt::generator
