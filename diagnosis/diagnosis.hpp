// In: a case and a target. Out: whether the driver is at fault, and what helps someone to mend it.
// This is the one place where the oracle, the runner and the reducer meet.
#pragma once

#include "diagnosis/bug_report.hpp"  // exports of a case, with what was seen of it
#include "diagnosis/examine.hpp"     // prepare completes and judges a case; examine runs it
#include "diagnosis/inputs.hpp"      // from files and folders to prepared cases
#include "diagnosis/minimise.hpp"    // a small case that fails in the same way
#include "diagnosis/reproduce.hpp"   // whether it fails again, and how often
#include "diagnosis/workaround.hpp"  // patches that cure the failure
