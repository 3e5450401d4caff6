find_package(zydis REQUIRED)
pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)

# What runs in the supervisor, and the files that it shares with clhunt.
clhunt_library(breakpoints FOLDERS breakpoints LINK clhunt_process)
target_link_libraries(clhunt_breakpoints PRIVATE Zydis::Zydis PkgConfig::libelf)
target_include_directories(clhunt_breakpoints SYSTEM PRIVATE ${CLHUNT_XXHASH_FOLDER})
target_link_libraries(clhunt-supervisor PRIVATE clhunt_breakpoints)

clhunt_library(coverage FOLDERS . LINK clhunt_runner clhunt_breakpoints)
target_link_libraries(clhunt_coverage PRIVATE nlohmann_json::nlohmann_json)
