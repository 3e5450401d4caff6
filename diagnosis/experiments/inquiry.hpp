// Asks a failure the experiments that a question about it needs, and adds the answers to its
// evidence. What the evidence holds already is not asked again.
#pragma once

#include "diagnosis/experiments/evidence.hpp"
#include "diagnosis/experiments/lab.hpp"

namespace clhunt::diagnosis {

struct Inquiry {
  Lab& lab;
  const Subject& subject;
  Evidence& evidence;
  double rate = 1;  // the share of its runs that fail

  Answer ask(const Experiment& experiment);
  void ask_settings();
  // Makes the evidence complete.
  void ask_everything();
  Likeness compare_with(const Evidence& known);
};

}  // namespace clhunt::diagnosis
