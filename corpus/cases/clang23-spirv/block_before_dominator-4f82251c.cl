// @clhunt 1
// @origin clhunt 0.1.0 seed 20005536 profile control
// @title the SPIR-V producer made an invalid module: Block '81[%81]' appears in the binary before
// @+ its dominator '86[%86]'
// @rule SPIR-V: a block stands before all blocks that it dominates.
// @severity serious
// @cures "-cl-opt-disable" "peel loops" "unroll loops" "show the arguments as constants" "volatile
// @+ variables" on Intel CPU 2026.22.10.0.01_160000 through SPIR-V
// @kernel k
// @global 1
// @local 1
// @arg in uchar[1] 0
// @arg a int 0
// @arg in2 int[1] 0
// @arg b char 0
// @arg c int 0
// @arg d uchar 0
// @expect in 0
// @expect in2 0
// @outcome build-error "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "build-error-cf4b78cc882f"
typedef enum {E, E2, E3, E4} T;
kernel void k(global uchar* in, int a, global int* in2, char b, int c, uchar d) {
  for (int i = 0; i < 3; i++) {
    for (int j = 0; j < 8; j++)
      switch (j & 3) {
      case E2:
        b ^= as_char(d);
      case 2:
        ;
      case 3:
        d = 1;
      }
    switch (b) {
    case 0:
      for (; a; 2)
        d = 1;
      b = c;
    }
    while (a) {
      a >>= 1;
      switch (a & 1) {
      case 0:
        c = in2[1];
      }
      int e = a;
      while (e) {
        e = e - 1;
        d += in[e];
      }
    }
  }
}
