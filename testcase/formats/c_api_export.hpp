#pragma once

#include "testcase/formats/export.hpp"

namespace clhunt::testcase {

// For a host-API case; export_c passes those on to this. Throws InputError unless it is valid.
Export export_api_c(api::HostProgram program, const ExportRequest& request);

}  // namespace clhunt::testcase
