// @clhunt 1
// @origin clhunt 0.1.0 seed 20000001 profile memory
// @title wrong value with a barrier and local memory: out[0] is 1, not 0
// @rule Attributes: a packed field is not padded, and no store to its neighbour changes it.
// @severity serious
// @cures none
// @kernel k
// @global 2
// @local 2
// @arg out int[2] 0
// @expect out 0
// @outcome wrong-result "rusticl" "26.1.6-1~bpo13+1" "wrong-result-4fd0bfc18422"
typedef struct {
  int m;
  short m2;
  char m3;
  int m4 __attribute__((packed));
} T;
kernel void k(global int* out) {
  local T a[2];
  T b = {1};
  a[get_local_id(0)] = b;
  a[get_local_id(0)].m2 = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = a[1].m4;
}
