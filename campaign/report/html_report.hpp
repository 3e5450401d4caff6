#pragma once

#include <filesystem>

#include "campaign/model/records.hpp"

namespace clhunt::campaign {

// FOLDER/report/index.html. Throws InputError if something else than a report has that name.
std::filesystem::path html_report_path(const std::filesystem::path& folder);

// Writes the report, which needs no script and no network, and gives its path.
std::filesystem::path write_html_report(const Records& records,
                                        const std::filesystem::path& folder);

}  // namespace clhunt::campaign
