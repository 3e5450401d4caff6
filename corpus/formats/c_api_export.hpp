#pragma once

#include "corpus/formats/export.hpp"

namespace clhunt::corpus {

// For a host-API case; export_c passes those on to this. Throws InputError unless it is valid.
Export export_api_c(const Case& test, const ExportRequest& request);

}  // namespace clhunt::corpus
