// @clhunt 1
// @origin clhunt 0.1.0 seed 3000019 profile idioms
// @title Oclgrind: SIGSEGV in _clGetKernelInfo: OCLGRIND FATAL ERROR: Undefined external function:
// @+ llvm.fshl.v2i8
// @severity serious
// @cures "-cl-opt-disable" "plain code for convert_T" "inline functions" "hide every constant" on
// @+ Oclgrind 21.10
// @kernel k
// @global 1
// @local 1
// @arg c char2 0
// @outcome crash "Oclgrind" "21.10" "crash-bf19d18b623c"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
char2 fn(char2* a, char2* b) {
  *b ^= as_char2((convert_uchar2(*a) << 4) | (convert_uchar2(*a) >> 4));
  return 0;
}
kernel void k(char2 c) {
  char2 d = fn(&c, &c);
}
