// @clhunt 1
// @origin clhunt 0.1.0 seed 20000772 profile memory
// @title hang with a barrier and an array: launch not done after 15s, busy in the driver
// @note The launch ends after about 35 seconds.
// @severity serious
// @cures "LP_NATIVE_VECTOR_WIDTH=128" "show the arguments as constants"
// @kernel k
// @global 1
// @local 1
// @arg a int 0
// @outcome hang "rusticl" "26.1.6-1~bpo13+1" "hang-ab0db416b39a"
kernel void k(int a) {
  int b[2048] = {0};
  b[1] = b[a] + 32767;
  barrier(CLK_GLOBAL_MEM_FENCE);
}
