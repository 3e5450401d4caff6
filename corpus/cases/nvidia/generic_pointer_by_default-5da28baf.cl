// @clhunt 1
// @origin clhunt 0.1.0 seed 20018647 profile memory
// @title error: initializing 'int *' with an expression of type '__generic int *' changes address
// @+ space of pointer
// @rule Address Space Qualifiers: without -cl-std the language is OpenCL C 1.2, where a pointer
// @+ without a qualifier is private.
// @severity serious
// @cures none
// @kernel k
// @global 1
// @local 1
// @arg a int 0
// @outcome build-error "NVIDIA CUDA (NVIDIA H200) built only" "580.178.04" "build-error-196ba6155525"
kernel void k(int a) {
  private int* b = (int*)&a;
}
