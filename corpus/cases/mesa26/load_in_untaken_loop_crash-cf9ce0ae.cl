// @clhunt 1
// @origin clhunt 0.1.0 seed 20000531 profile loops
// @title SIGSEGV in kernel code
// @rule C99 Statements: the body of a loop whose test is false does not run.
// @severity serious
// @cures "peel loops"
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a int 0
// @expect out 0
// @outcome crash "rusticl" "26.1.6-1~bpo13+1" "crash-6434da1762e5"
kernel void k(global int* out, int a) {
  for (; a; 1)
    for (global int* i = 0; i != out; i++)
      a = *i;
  *out = a;
}
