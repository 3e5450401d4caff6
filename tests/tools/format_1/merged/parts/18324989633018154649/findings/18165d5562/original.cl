// @clhunt 1
// @origin clhunt 0.1.0 seed 7 profile barriers
// @kernel k
// @requires opencl-c-1.2
// @global 8
// @local 8
// @arg out0 uint[8] 0
// @arg in0 uint[16] 0 0xed368459 131072 13 13 0x8fe97d5b 0xbfa6ff1b 8192 11 0xae84c409 13
// @arg in1 uchar[16] 50 173 31 115 2 104 10 135 1 198 132
// @arg in2 short[16] -6 100 -9 53 -30 10 74 13 -95 15 -95 -27 41
// @arg out1 uchar[8] 0
// @arg out2 short[8] 0
// @arg out3 char[8] 0
// @arg out4 uchar[8] 0
// @arg cfg int[1] 2
kernel void k(global uint* restrict out0, constant uint* in0, constant uchar* in1,
    constant short* restrict in2, global uchar* out1, global short* restrict out2,
    global char* out3, global uchar* restrict out4, global const int* cfg) {
  int lid = get_local_id(0);
  int gid = get_global_id(0);
  uint h0 = in0[7];
  uchar v0 = sub_sat((uchar)h0, in1[h0 & 15]);
  short v1 = in2[gid] & in2[gid + 5];
  char v2 = as_char((uchar)v1) | as_char(v0);
  uchar sum0 = 0;
  if (lid >= 4) {
    v0 -= hadd((uchar)h0, (uchar)v2);
  } else if (v1 & 1) {
    if ((uchar)h0 < in1[gid + 1]) {
      v2 ^= as_char((uchar)(as_char(sum0) + 7));
      uchar a0[4] = {63, 15, 12, 255};
      a0[3] = popcount(sum0);
      sum0 -= a0[h0 & 3];
      h0 ^= (uint)a0[gid & 3];
    } else if (cfg[0] > 1) {
      v2 ^= rotate(as_char(sum0), (char)20);
      h0 = h0 * 33 - ((uint)v0 & (uint)v1);
    }
  } else {
    v1 ^= as_short((ushort)(v1 + 1));
  }
  out1[gid] = v0;
  out2[gid] = v1;
  out3[gid] = v2;
  out4[gid] = sum0;
  out0[gid] = h0;
}
