// C99 6.7.8: initialising a struct from another copies its value.
// @clhunt 1
// @origin clhunt 0.1.0 seed 50000266 profile swarm
// @title rusticl: wrong value with a struct or union: out[0] is 0, not 1
// @severity serious
// @cures "volatile variables" on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @expect out 1
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Clover" "22.3.6"
typedef struct {
  int m;
} T;
kernel void k(global int* out) {
  T a;
  a.m = 1;
  T b = a;
  a.m = 0;
  *out = a.m;
  *out += b.m;
}
