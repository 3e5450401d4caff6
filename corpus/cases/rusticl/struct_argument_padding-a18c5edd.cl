// @clhunt 1
// @origin clhunt 0.1.0 seed 50000558 profile signatures
// @title rusticl: clSetKernelArg gave CL_INVALID_ARG_SIZE
// @severity serious
// @cures none on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg a struct uchar[8] 0
// @outcome api-error "rusticl" "22.3.6" "api-error-002e57d130a6"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Clover" "22.3.6"
typedef struct {
  int m;
  uchar m2;
} T;
kernel void k(T a) {}
