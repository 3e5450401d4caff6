find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)

clhunt_library(campaign FOLDERS . fuzz model report store triage LINK clhunt_corpus clhunt_generator)
target_link_libraries(clhunt_campaign PRIVATE nlohmann_json::nlohmann_json SQLiteCpp)

# The report's template becomes a string literal, so that clhunt needs no data files.
file(READ report/page.html.mustache page)
file(CONFIGURE OUTPUT page_template.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page.html.mustache)
target_include_directories(clhunt_campaign PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
