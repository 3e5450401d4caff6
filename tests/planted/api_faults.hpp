#pragma once

#include <CL/cl_icd.h>

#include <string_view>

namespace clhunt::planted {

// Replaces the entries that the fault needs, if it is one of api_faults.cpp's. Each time that its
// conditions hold, it strikes with a chance of one in `one_in`; 0 asks for the fault's own rate.
void plant_api_fault(cl_icd_dispatch& table, std::string_view fault, unsigned one_in);

}  // namespace clhunt::planted
