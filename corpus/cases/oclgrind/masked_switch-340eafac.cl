// C99 6.5 and 6.8: every value of the switch has its case.
// @clhunt 1
// @origin clhunt 0.1.0 seed 3000113 profile idioms
// @title Oclgrind: wrong value with a `switch`: out[0] is 0, not 10, after OCLGRIND FATAL ERROR:
// @+ Encountered unreachable instruction
// @severity serious
// @cures "-cl-opt-disable" "replace switch by if" "hide every constant" "show the arguments as
// @+ constants" on Oclgrind 21.10
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a int -9856
// @expect out 10
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-68af9b87bfd0"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* out, int a) {
  switch (a & 3) {
  case 0:
    a ^= a;
  case 1:
    a ^= 10;
  case 2:
    ;
  case 3:
    ;
  }
  *out = a;
}
