// @clhunt 1
// @origin clhunt 0.1.0 seed 19007352 profile control
// @title hang with `convert_long3` and nested loops: build not done after 15s, busy in the driver
// @severity serious
// @cures "CL_CONFIG_CPU_VECTORIZER_MODE=1" "-cl-opt-disable" "call convert_T lane by lane" "plain
// @+ code for convert_T" "peel loops" "volatile loads" "hide every constant" "show the arguments as
// @+ constants" "volatile variables" "CL_CONFIG_LLVM_OPTIONS=-opt-disable=vector-combine
// @+ -opt-bisect-verbose=false"
// @pass vector-combine
// @kernel k
// @global 1
// @local 1
// @arg out long[1] 0
// @arg in int[1] 0
// @expect out 0
// @expect in 0
// @outcome hang "Intel CPU" "2026.22.10.0.01_160000" "hang-2dc8f6b257e8"
kernel void k(global long* out, global int* in) {
  int a = get_global_id(0);
  long b = convert_long3((uchar)a + ((char3)a ? (uchar3)a : (uchar3)0)).x;
  for (int i = *in; i; i--)
    for (int j = 0; j < in[1]; j++)
      b = 1;
  out[a] = b;
}
