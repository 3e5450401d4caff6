// @clhunt 1
// @origin clhunt 0.1.0 seed 6000009 profile swarm
// @title rusticl: SIGSEGV in llvm::SelectionDAG::getNode
// @kernel k
// @global 1
// @local 1
// @arg out char[1] 0
// @arg a char 0
// @arg b int 0
// @expect out 12
// @outcome crash "rusticl" "22.3.6" "crash-73dfccbe8bd7"
kernel void k(global char* out, char a, int b) {
  a ^= select((char)12, (char)(as_char((uchar)b) ? a : 4), (char)b);
  *out = a;
}
