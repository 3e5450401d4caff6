// @clhunt 1
// @origin clhunt 0.1.0 seed 3000004 profile swarm
// @title Oclgrind: SIGSEGV in _clGetKernelInfo: OCLGRIND FATAL ERROR: Undefined external function:
// @+ llvm.usub.sat.i8
// @severity serious
// @cures "-cl-opt-disable" "hide every constant" "show the arguments as constants" on Oclgrind
// @+ 21.10
// @kernel k
// @global 1
// @local 1
// @arg out uchar[1] 0
// @arg a uchar 0
// @arg b uchar 0
// @expect out 0
// @outcome crash "Oclgrind" "21.10" "crash-ce4d609a3bfa"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global uchar* out, uchar a, uchar b) {
  uchar c = b >= a ? b - a : 0;
  b += c;
  a += b;
  *out = a;
}
