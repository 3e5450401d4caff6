// @clhunt 1
// @origin a mutant: operator, operator, graft
// @title hang with nested loops: build not done after 15s, busy in the driver
// @severity serious
// @cures "-cl-opt-disable" "hide every constant" "show the arguments as constants" "volatile
// @+ variables"
// @kernel k
// @global 1
// @local 1
// @arg in uint[16] 0
// @arg a int 0
// @arg b uint 1
// @arg c uint 0
// @expect in 0
// @outcome hang "NVIDIA CUDA (NVIDIA H200) built only" "580.178.04" "hang-2dc8f6b257e8"
kernel void k(global uint* in, int a, uint b, uint c) {
  uint d = 34;
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 9; j++)
      b = b % 33 + in[j];
  ((char*)&d)[b & 3] ^= 16;
  a = ((uchar*)&a)[c];
  a = d & 7;
}
