// @clhunt 1
// @origin clhunt 0.1.0 seed 5000115 profile control
// @title ocloc compile -file {} -device skl: SIGSEGV in libigc.so.1.0.1+0x73fc69
// @severity serious
// @cures "replace switch by if" "hide every constant" on ocloc compile -file {} -device skl
// @kernel k
// @global 1
// @local 1
// @arg in long2[1] 0
// @expect in 0
// @outcome crash "ocloc compile -file {} -device skl" "" "crash-0c8a45367f16"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global long2* in) {
  switch (in[0].x & 3) {
  case 2:
    ;
  }
}
