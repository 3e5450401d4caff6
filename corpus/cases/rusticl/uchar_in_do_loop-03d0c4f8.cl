// C99 6.5 and 6.8: uchar arithmetic wraps.
// @clhunt 1
// @origin clhunt 0.1.0 seed 1318844764 profile vectors
// @title rusticl: wrong value with a loop: out[0] is 255, not 254
// @severity serious
// @cures none on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg out uchar[1] 0
// @arg a uchar 0
// @arg b int 0
// @expect out 254
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Clover" "22.3.6"
kernel void k(global uchar* out, uchar a, int b) {
  do
    a -= 1;
  while (get_local_id(0));
  a ^= 1;
  *out = a;
}
