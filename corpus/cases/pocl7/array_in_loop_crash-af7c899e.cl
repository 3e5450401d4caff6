// @clhunt 1
// @origin clhunt 0.1.0 seed 19000077 profile idioms
// @title SIGSEGV in pocl::WorkitemLoops::run
// @severity serious
// @cures "POCL_PREGION_VALUE_REMAT=0" "-cl-opt-disable" "peel loops" "hide every constant" "show
// @+ the arguments as constants" "volatile variables"
// @kernel k
// @global 1
// @local 1
// @arg out int[2] 0
// @arg a int 0
// @expect out 0
// @outcome crash "PoCL" "7.1" "crash-915b08c77cc7"
kernel void k(global int* out, int a) {
  for (int i = out[1]; i; i--) {
    int b[4];
    for (int j = 0; j < out[2]; j++)
      b[j] = 11;
    a = *b;
  }
  *out = a;
}
