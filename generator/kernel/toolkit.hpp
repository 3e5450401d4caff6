// Everything that a feature is written with. docs/adding-a-feature.md walks through one.
#pragma once

#include "generator/kernel/builder.hpp"      // the state: scope, control flow, the plan
#include "generator/kernel/control.hpp"      // random statements, blocks, conditions, loops
#include "generator/kernel/expressions.hpp"  // expression nodes
#include "generator/kernel/makers.hpp"       // what the table of features points to
#include "generator/kernel/parameters.hpp"   // buffers and hidden values
#include "generator/kernel/printer.hpp"      // declarators
#include "generator/kernel/records.hpp"      // structs, initialisers and pointers
#include "generator/kernel/statements.hpp"   // statement nodes
#include "generator/kernel/values.hpp"       // random expressions, and guards
#include "generator/kernel/variables.hpp"    // declaring, assigning, absorbing
#include "generator/kernel/work_items.hpp"   // ids and barriers
