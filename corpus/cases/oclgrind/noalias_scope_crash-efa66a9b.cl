// @clhunt 1
// @origin clhunt 0.1.0 seed 3000170 profile aggregates
// @title Oclgrind: SIGSEGV in _clGetKernelInfo: OCLGRIND FATAL ERROR: Undefined external function:
// @+ llvm.experimental.noalias.scope.decl
// @severity serious
// @cures "-cl-opt-disable" "mark functions noinline" "inline functions" "show the arguments as
// @+ constants" "volatile variables" on Oclgrind 21.10
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg e int 0
// @expect out 0
// @outcome crash "Oclgrind" "21.10" "crash-bef11c858c4a"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome unsupported "Clover" "22.3.6"
typedef struct {
  int m[2];
} T;
__attribute__((noinline)) int fn(int* a) {
  *a -= 1;
  return 1;
}
static T fn2(int b) {
  int c = fn(&b);
  T d = {0};
  return d;
}
kernel void k(global int* out, int e) {
  *out = fn2(1).m[e];
}
