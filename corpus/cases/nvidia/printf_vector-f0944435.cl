// @clhunt 1
// @rule printf Format String: text outside a conversion is printed as it stands.
// @observed the printed line is "1,2", not "lanes 1,2"
// @severity serious
// @cures not measured: it needs an NVIDIA GPU
// @kernel k
// @requires opencl-c-1.2
// @global 1
// @local 1
// @arg a int2 1 2
// @printed "lanes 1,2"
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome wrong-result "NVIDIA CUDA (NVIDIA H200)" "580.178.04" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome unsupported "Clover" "22.3.6"
kernel void k(int2 a) { printf("lanes %v2hld\n", a); }
