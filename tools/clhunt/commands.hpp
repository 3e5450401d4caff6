// Each subcommand is one file here, which declares its options and calls the libraries.
#pragma once

#include <array>

#include "tools/clhunt/shared/command_line.hpp"

namespace clhunt::tools {

void declare_devices(Command& root);
void declare_generate(Command& root);
void declare_check(Command& root);
void declare_run(Command& root);
void declare_capture(Command& root);
void declare_reduce(Command& root);
void declare_workaround(Command& root);
void declare_explain(Command& root);
void declare_fuzz(Command& root);
void declare_report(Command& root);
void declare_triage(Command& root);
void declare_merge(Command& root);
void declare_corpus(Command& root);
void declare_corpus_explain(Command& corpus);
void declare_export(Command& root);
void declare_coverage(Command& root);
void declare_serve(Command& root);

// In the order of --help.
inline constexpr std::array kCommands = {
    declare_devices, declare_generate, declare_check,      declare_run,
    declare_capture, declare_reduce,   declare_workaround, declare_explain,
    declare_fuzz,    declare_report,   declare_triage,     declare_merge,
    declare_corpus,  declare_export,   declare_coverage,   declare_serve,
};

}  // namespace clhunt::tools
