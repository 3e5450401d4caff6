// printf: with the hh modifier, i prints each component as a signed char.
// @clhunt 1
// @origin clhunt 0.1.0 seed 110000118 profile swarm
// @title rusticl: `printf` writes "line0    7,   3, 247", not "line0    7,   3,  -9"
// @severity serious
// @cures none on rusticl 22.3.6
// @kernel k
// @requires opencl-c-1.2
// @global 1
// @local 1
// @arg out char[4] 7 3 -9
// @printed "line0    7,   3,  -9"
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome unsupported "Clover" "22.3.6"
kernel void k(constant char* out) {
  printf("line0 %4v3hhi\n", vload3(0, out));
}
