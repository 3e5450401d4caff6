find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)

clhunt_library(campaign FOLDERS . fuzz model report store triage
               LINK clhunt_corpus clhunt_coverage clhunt_mutation)
target_link_libraries(clhunt_campaign PRIVATE nlohmann_json::nlohmann_json SQLiteCpp)
clhunt_embed(clhunt_campaign report/page.html.mustache page_template.inc)
