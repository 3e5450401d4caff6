// @clhunt 1
// @origin a mutant: loop, lanes, lanes, branch, remove
// @title wrong value: out[0] is 0, not 2
// @rule Operators: an integer division by zero gives an unspecified value, and so leaves the other
// @+ lanes alone.
// @severity serious
// @cures "-cl-opt-disable" "split vector operations" "hide every constant" "show the arguments as
// @+ constants" "CL_CONFIG_LLVM_OPTIONS=-opt-disable=instcombine -opt-bisect-verbose=false"
// @pass instcombine
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a int 1
// @expect out 2
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
kernel void k(global int* out, int a) {
  a += ((int2)a % (int2)(2, 0)).x;
  *out = a;
}
