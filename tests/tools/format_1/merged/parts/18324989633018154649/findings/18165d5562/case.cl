// @clhunt 1
// @origin clhunt 0.1.0 seed 7 profile barriers
// @kernel k
// @global 1
// @local 1
// @arg a uchar 0
kernel void k(uchar a) {
  rotate(as_char(a), (char)1);
}
