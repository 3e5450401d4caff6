#pragma once

namespace clhunt::runner::supervisor {

// Takes from this process and all that it starts: the network, writes outside the working folder
// and GPU device nodes, signals to outsiders, and huge files. Reports each protection
// that the kernel denies, and goes on without it. If `is_traced`, calls that change files stop for
// the tracer.
void confine_self(bool is_traced);

}  // namespace clhunt::runner::supervisor
