// @clhunt 1
// @origin clhunt 0.1.0 seed 20000402 profile builtins
// @title `tgamma` of float gives inf for -32848.004, not -2.2e-44..2.2e-44
// @rule Relative Error as ULPs: tgamma is within 16 ulp.
// @severity serious
// @cures none
// @kernel k
// @global 2
// @local 2
// @arg out float[2] -5.9999995 -32848.004
// @expect out 2912.71..2912.7175 -2.2e-44..2.2e-44
// @outcome wrong-result "rusticl" "26.1.6-1~bpo13+1" "wrong-result-4fd0bfc18422"
kernel void k(global float* out) {
  out[get_global_id(0)] = tgamma(out[get_global_id(0)]);
}
