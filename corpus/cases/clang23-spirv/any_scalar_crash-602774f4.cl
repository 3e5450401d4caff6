// @clhunt 1
// @origin clhunt 0.1.0 seed 20000029 profile barriers
// @title the SPIR-V producer: SIGSEGV in llvm::IntegerType::get
// @rule Relational Functions: any takes a scalar integer too.
// @severity serious
// @cures "plain code for any"
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @expect out 0
// @outcome crash "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "crash-4fcafe5d9716"
kernel void k(global int* out) {
  *out = any(1);
}
