// C99 6.5 and 6.8: plain integer arithmetic, without overflow.
// @clhunt 1
// @origin clhunt 0.1.0 seed 3001325 profile loops
// @title Oclgrind: wrong value with nested loops: out[0] is -45, not -13
// @severity serious
// @cures "-cl-opt-disable" "unroll loops" "hide every constant" "show the arguments as constants"
// @+ "volatile variables" on Oclgrind 21.10
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a int 0
// @expect out -13
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* out, int a) {
  for (int i = 0; i < 10; i++)
    for (int j = i & 3; j; j--)
      a -= 1u;
  *out = a;
}
