// @clhunt 1
// @origin a mutant: type, built-in, loop, built-in
// @title ptxas fatal   : Unresolved extern function '_Z9half_powrdd'
// @rule Math Functions: half_powr takes only floats, so its arguments are converted to float.
// @severity serious
// @cures "hide the operands of half_powr" "plain code for half_powr"
// @kernel k
// @global 1
// @local 1
// @arg out float[1] 0
// @expect out nan
// @outcome build-error "NVIDIA CUDA (NVIDIA H200) built only" "580.178.04" "build-error-17ca790235bb+half_powr"
kernel void k(global float* out) {
  *out = half_powr(0.0, 0);
}
