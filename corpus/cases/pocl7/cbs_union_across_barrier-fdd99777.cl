// @clhunt 1
// @origin a mutant: barrier, lanes, width
// @title wrong value with a barrier and a struct or union: out[0] is 1, not 0
// @rule Address Space Qualifiers: each work-item has its own private variables.
// @note It fails with --env POCL_WORK_GROUP_METHOD=cbs.
// @severity serious
// @cures "-cl-opt-disable" "without POCL_WORK_GROUP_METHOD=cbs" "group of one" "assignments for
// @+ initialiser lists" "work out values after barriers" "hide every constant"
// @kernel k
// @global 2
// @local 2
// @arg out int[2] 0
// @expect out 0 1
// @outcome wrong-result "PoCL with POCL_WORK_GROUP_METHOD=cbs" "7.1" "wrong-result-4fd0bfc18422"
typedef union {
  int m[4];
  int m2[2];
} T;
kernel void k(global int* out) {
  T a = {{1, get_global_id(0)}};
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = a.m2[1];
}
