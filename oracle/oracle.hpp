// The oracle: a case goes in, and out comes its expected output, or its undefined behaviour, or
// the reason why neither is known. Frontend parses the source, infer_case fills in what the
// case leaves out, and judge interprets every work-item. docs/oracle.md says what it checks.
#pragma once

#include <string>
#include <vector>

#include "oracle/judgement.hpp"
#include "syntax/frontend.hpp"
#include "syntax/tree.hpp"
#include "testcase/capabilities.hpp"
#include "testcase/case.hpp"

namespace clhunt::oracle {

// `tree` is the parsed source of `test`, which must be complete. Its expectations are ignored.
Judgement judge(const syntax::Tree& tree, const KernelRun& test, const Capabilities& device,
                const Limits& limits = {});

// Parses, then judges. A source that Clang rejects is undefined, with Problem::DoesNotBuild.
Judgement judge(syntax::Frontend& frontend, const KernelRun& test, const Capabilities& device,
                const Limits& limits = {});
// That, or for a host-API program whether it is valid under every schedule.
Judgement judge(syntax::Frontend& frontend, const Case& test, const Capabilities& device,
                const Limits& limits = {});

// The judgement on a case whose source did not parse.
Judgement judge_unparsed(const syntax::ParseError& error, const KernelRun& test);

struct Completion {
  KernelRun test;
  Guesses guesses;
  bool is_idle = false;  // no launch was found in which the kernel has anything to do
};

// Infers the kernel, launch, arguments and requirements where they are missing, and orders the
// arguments as the parameters. Throws InputError for an argument that fits no parameter, or if
// it is not clear which kernel is meant.
Completion infer_case(const syntax::Tree& tree, const KernelRun& given,
                      const Capabilities& device = generic_capabilities());

// With all of its flaws. One that another guess might avoid leaves the verdict unknown.
Judgement judge(const syntax::Tree& tree, const Completion& completion, const Capabilities& device);

// The flaws that show when all that was guessed is taken as open. Nothing if there are none.
std::optional<Judgement> judge_whatever_is_guessed(const syntax::Tree& tree,
                                                   const Completion& completion,
                                                   const Capabilities& device);

// The features that a device needs for this source and launch.
std::vector<std::string> requirements_of(const syntax::Tree& tree, const KernelRun& test);

}  // namespace clhunt::oracle
