// Follows Clang's own header: what that lacks of OpenCL C 3.1 and of Intel's sub-group extension.
#ifdef __clhunt_opencl_c_3_1
#undef __OPENCL_C_VERSION__
#define __OPENCL_C_VERSION__ 310
#define CL_VERSION_3_1 310
#endif

#ifdef cl_intel_subgroups
#define __clhunt_function __attribute__((overloadable, convergent))
#define __clhunt_shuffles(T)                                    \
  T __clhunt_function intel_sub_group_shuffle(T, uint);         \
  T __clhunt_function intel_sub_group_shuffle_xor(T, uint);     \
  T __clhunt_function intel_sub_group_shuffle_up(T, T, uint);   \
  T __clhunt_function intel_sub_group_shuffle_down(T, T, uint);
#define __clhunt_widths(F, T) F(T) F(T##2) F(T##3) F(T##4) F(T##8) F(T##16)
__clhunt_widths(__clhunt_shuffles, int)
__clhunt_widths(__clhunt_shuffles, uint)
__clhunt_widths(__clhunt_shuffles, float)
__clhunt_shuffles(long)
__clhunt_shuffles(ulong)
#define __clhunt_blocks(N)                                                            \
  uint##N __clhunt_function intel_sub_group_block_read##N(const global uint*);        \
  void __clhunt_function intel_sub_group_block_write##N(global uint*, uint##N);       \
  uint##N __clhunt_function intel_sub_group_block_read##N(read_only image2d_t, int2); \
  void __clhunt_function intel_sub_group_block_write##N(write_only image2d_t, int2, uint##N);
__clhunt_blocks() __clhunt_blocks(2) __clhunt_blocks(4) __clhunt_blocks(8)
#endif
