// @clhunt 1
// @origin CLSmith seed 200000001
// @title SIGABRT in libLLVMSPIRVLib.so.19.1+0xc866b: Only pointer type mismatches should be
// @+ possible
// @severity serious
// @cures "assignments for initialiser lists" on rusticl 26.1.6-1~bpo13+1
// @kernel k
// @global 1
// @local 1
// @outcome crash "rusticl" "26.1.6-1~bpo13+1" "crash-c719b279d787"
struct S {
  int m;
  int* m2[2][6];
  int* m3;
};
kernel void k() {
  struct S a;
  struct S b = {1, {0}, &a.m};
  a = b;
}
