find_package(CLI11 REQUIRED)

clhunt_sources(sources clhunt clhunt/shared)
add_executable(clhunt ${sources})
clhunt_configure(clhunt)
target_compile_definitions(clhunt PRIVATE CLHUNT_VERSION="${PROJECT_VERSION}")
target_link_libraries(clhunt PRIVATE clhunt_campaign CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(clhunt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS clhunt DESTINATION bin)

if(CLHUNT_TESTS)
  add_subdirectory(benchmarks)
endif()
