// @clhunt 1
// @rule The OpenCL C Programming Language, which adopts C99 6.2.4: an object keeps the value last
// @+ stored in it while it lives, so initialising a2 cannot change a1[2].
// @observed out1[0] is 0, not -38
// @severity serious
// @cures not measured: it needs an NVIDIA GPU
// @kernel k
// @global 1
// @local 1
// @arg in1 short[256] -91 3 7 -29 80 -38 26 1 32 -3 -100
// @arg out1 short[128] 0
// @arg v0 short 0
// @arg t1 uint 3
// @arg t3 uint 1
// @expect in1 -91 3 7 -29 80 -38 26 1 32 -3 -100
// @expect out1 -38 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
// @+ 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
// @+ 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome wrong-result "NVIDIA CUDA (NVIDIA H200)" "580.178.04" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome crash "Clover" "22.3.6" "crash-eb63ef37001c"
kernel void k(global short* in1, global short* out1, short v0, uint t1, uint t3) {
  uint gid = get_global_id(0);
  if (gid)
    ;
  else {
    short a0[3] = {0};
    v0 = a0[t1 % 3];
  }
done1:
  ;
  short a1[5];
  for (uint i = 1; i < 6; i *= 2) {
    a1[i] = in1[i + 3];
    short a2[4] = {0};
    v0 ^= a2[t3 & 3];
  }
  a1[t3] ^= 1;
  out1[gid] = v0 + a1[2];
}
