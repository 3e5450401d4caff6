// @clhunt 1
// @origin clhunt 0.1.0 seed 20000008 profile signatures
// @title wrong value with a struct or union: out[0] is 5, not 1
// @rule C99 Expressions: a pointer to a variable sees what is stored in it.
// @severity serious
// @cures "hide every constant"
// @kernel k
// @global 1
// @local 1
// @arg out uchar[4] 0
// @arg a int 0
// @expect out 1 0 0 0
// @outcome wrong-result "rusticl" "26.1.6-1~bpo13+1" "wrong-result-4fd0bfc18422"
typedef struct {
  int m;
} T;
kernel void k(global T* out, int a) {
  int* b = 0x51343e72 <= a ? &a : &a;
  *b = 5;
  a = 1;
  out[0].m = *b;
}
