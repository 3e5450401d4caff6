#pragma once

#include "campaign/model/records.hpp"

namespace clhunt::campaign {

// FOLDER/report/index.html. Throws InputError if something else than a report has that name.
Path html_report_path(const Path& folder);

// Writes the report, which needs no script and no network, and gives its path.
Path write_html_report(const Records& records, const Path& folder);

}  // namespace clhunt::campaign
