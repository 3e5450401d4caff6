// @clhunt 1
// @origin a mutant of 100-1d96b08ea145afac.cl: loop-shape, type, built-in
// @title the SPIR-V producer: fatal error: error in backend: OpTypeInt type with a width other than
// @+ 8, 16, 32 or 64 bits requires the following SPIR-V extension:
// @+ SPV_ALTERA_arbitrary_precision_integers
// @severity serious
// @cures "-cl-opt-disable" "hide every constant" "show the arguments as constants" "volatile
// @+ variables" on Intel CPU 2026.22.10.0.01_160000 through SPIR-V
// @kernel k
// @global 1
// @local 1
// @arg out ulong[1] 0
// @arg a ulong 1
// @arg b ulong 0
// @expect out 0
// @outcome build-error "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "build-error-c0d242a47dd6"
kernel void k(global ulong* out, ulong a, ulong b) {
  for (ulong i = 0; i < a; i++)
    for (int j = 0; j < 5; j++)
      b -= i;
  *out = b;
}
