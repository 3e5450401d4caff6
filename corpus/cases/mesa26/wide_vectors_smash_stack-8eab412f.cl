// @clhunt 1
// @origin a mutant: literal, graft, graft, conversion, branch, loop
// @title SIGABRT in libRusticlOpenCL.so.1.0.0+0xb02768: *** stack smashing detected ***: terminated
// @note It fails with --env LP_NATIVE_VECTOR_WIDTH=512.
// @severity serious
// @cures "LP_NATIVE_VECTOR_WIDTH=128" "without LP_NATIVE_VECTOR_WIDTH=512" "call mad_sat in a wider
// @+ type" "plain code for mad_sat" "show the arguments as constants"
// @kernel k
// @global 1
// @local 1
// @arg in int[1] 0
// @arg a int 0
// @arg b int 0
// @arg out int[1] 0
// @expect out 2
// @outcome crash "rusticl with LP_NATIVE_VECTOR_WIDTH=512" "26.1.6-1~bpo13+1" "crash-6ad9ad90f7fb"
// @outcome pass "rusticl" "26.1.6-1~bpo13+1" compared
kernel void k(constant int* in, int a, int b, global int* out) {
  b += mad_sat(0, in[get_local_id(1)], 2);
  *out = b;
}
