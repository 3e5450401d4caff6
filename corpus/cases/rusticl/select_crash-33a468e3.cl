// @clhunt 1
// @origin clhunt 0.1.0 seed 6000009 profile swarm
// @title rusticl: SIGSEGV in llvm::SelectionDAG::getNode
// @severity serious
// @cures "LP_NATIVE_VECTOR_WIDTH=128" "plain code for select" "show the arguments as constants" on
// @+ rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg out char[1] 0
// @arg a char 0
// @arg b int 0
// @expect out 12
// @outcome crash "rusticl" "22.3.6" "crash-73dfccbe8bd7"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Clover" "22.3.6"
kernel void k(global char* out, char a, int b) {
  a ^= select((char)12, (char)(as_char((uchar)b) ? a : 4), (char)b);
  *out = a;
}
