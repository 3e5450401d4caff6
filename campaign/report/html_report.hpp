#pragma once

#include <filesystem>

#include "campaign/store/records.hpp"

namespace clhunt::campaign {

// Writes FOLDER/report/index.html, which needs no script and no network, and gives its path.
std::filesystem::path write_html_report(const Records& records,
                                        const std::filesystem::path& folder);

}  // namespace clhunt::campaign
