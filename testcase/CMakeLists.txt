clhunt_library(testcase FOLDERS . api formats LINK fmt::fmt)
target_link_libraries(clhunt_testcase PRIVATE nlohmann_json::nlohmann_json)
# Only their headers are used.
find_path(CLHUNT_SPIRV_FOLDER spirv/unified1/spirv.hpp11 REQUIRED)
find_path(CLHUNT_XXHASH_FOLDER xxhash.h REQUIRED)
target_include_directories(clhunt_testcase SYSTEM PRIVATE ${CLHUNT_XXHASH_FOLDER}
                                                          ${CLHUNT_SPIRV_FOLDER})
