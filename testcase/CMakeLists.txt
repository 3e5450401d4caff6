clhunt_library(testcase FOLDERS . api formats LINK fmt::fmt)
target_link_libraries(clhunt_testcase PRIVATE nlohmann_json::nlohmann_json)
