// printf: with the l modifier, a vector's components are long or ulong.
// @clhunt 1
// @origin clhunt 0.1.0 seed 50001332 profile swarm
// @title rusticl: `printf` writes "line0 00000000,00000000,00000000,00000000 0", not "line0
// @+ 1099511627776,1099511627776,1099511627776,1099511627776 0"
// @severity serious
// @cures none on rusticl 22.3.6
// @kernel k
// @requires opencl-c-1.2
// @global 1
// @local 1
// @arg a ulong4 0
// @printed "line0 1099511627776,1099511627776,1099511627776,1099511627776 0"
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome unsupported "Clover" "22.3.6"
// @outcome pass "ocloc compile -file {} -device skl" ""
kernel void k(ulong4 a) {
  printf("line0 %08v4lu %ld\n", (ulong4)0x10000000000ul, 0l);
}
