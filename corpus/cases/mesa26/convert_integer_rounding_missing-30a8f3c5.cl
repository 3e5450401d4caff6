// @clhunt 1
// @origin clhunt 0.1.0 seed 20000010 profile builtins
// @title (file=input,line=0,column=0,index=0): Unresolved external reference to
// @+ "_Z22convert_ulong3_sat_rtnDv3_i".
// @rule Explicit Conversions: a rounding mode may be named for any conversion, also between
// @+ integers.
// @severity serious
// @cures "plain code for convert_T_rtX" "plain code for convert_T_sat"
// @kernel k
// @global 1
// @local 1
// @arg in int3[1] 0
// @arg out ulong3[1] 0
// @expect in 0
// @expect out 0
// @outcome build-error "rusticl" "26.1.6-1~bpo13+1" "build-error-f39259226475+convert_T_sat_rtX"
kernel void k(global int3* in, global ulong3* out) {
  *out = convert_ulong3_sat_rtn(*in);
}
