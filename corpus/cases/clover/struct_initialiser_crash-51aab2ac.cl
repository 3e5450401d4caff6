// @clhunt 1
// @origin clhunt 0.1.0 seed 50000000 profile control
// @title Clover: SIGSEGV in libMesaOpenCL.so.1.0.0+0x2c9d31
// @severity serious
// @cures "assignments for initialiser lists" "hide every constant" on Clover 22.3.6
// @kernel k
// @global 1
// @local 1
// @outcome crash "Clover" "22.3.6" "crash-eb63ef37001c"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
typedef struct {
  int m;
} T;
kernel void k() {
  T a = {INT_MIN};
}
