// Additional Requirements Beyond C99 TC2: remquo stores 0 as the quotient if y is 0.
// @clhunt 1
// @origin clhunt 0.1.0 seed 116004991 profile builtins
// @title Oclgrind: `remquo` of constants stores 4 for (0, 0), not 0
// @severity minor
// @cures none on Oclgrind 21.10
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @expect out 0
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome crash "Clover" "22.3.6" "crash-9d4da5a1b289"
kernel void k(global int* out) {
  int a;
  remquo(0.0f, 0.0f, &a);
  *out = a;
}
