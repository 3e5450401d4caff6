// @clhunt 1
// @origin clhunt 0.1.0 seed 19000392 profile floats
// @title the launch's event ended with status -1
// @rule Async Copies: all work-items make the copy with the same arguments.
// @note It fails with --env POCL_WORK_GROUP_METHOD=cbs.
// @severity serious
// @cures "without -cl-opt-disable" "hide the operands of async_work_group_copy" "hide every
// @+ constant"
// @kernel k
// @options -cl-opt-disable
// @global 1
// @local 1
// @arg out int[1] 0
// @expect out 0
// @outcome api-error "PoCL with POCL_WORK_GROUP_METHOD=cbs" "7.1" "api-error-34e1cde99885"
kernel void k(global int* out) {
  local int a;
  event_t b = async_work_group_copy(&a, out, 1, 0);
  wait_group_events(1, &b);
}
