// printf: each conversion takes the next argument, after a 3-vector too.
// @clhunt 1
// @origin clhunt 0.1.0 seed 104000062 profile vectors
// @title Intel CPU: `printf` writes "line0 00000001 1,1,1 000,000,000", not "line0 00000001 1,1,1
// @+ 001,001,001"
// @severity serious
// @cures none on Intel CPU 2026.22.10.0.01_160000
// @kernel k
// @requires opencl-c-1.2
// @global 2
// @local 2
// @arg a uint3 1
// @printed "line0 00000001 1,1,1 001,001,001"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Oclgrind" "21.10"
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome unsupported "Clover" "22.3.6"
// @outcome pass "ocloc compile -file {} -device skl" ""
kernel void k(uint3 a) {
  if (get_global_id(0))
    printf("line0 %08o %v3hlu %.3v3hlo\n", 1u, a, a);
}
