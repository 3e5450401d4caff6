# An OpenCL program that plays one of many applications, chosen by its first argument.
clhunt_sources(sources host)
add_executable(capture-host ${sources})
clhunt_configure(capture-host)
target_compile_options(capture-host PRIVATE -O0)
target_link_libraries(capture-host PRIVATE clhunt_opencl_headers OpenCL Threads::Threads)
target_link_options(capture-host PRIVATE -static-libstdc++) # so that Intel's runtime can be tried
set_target_properties(capture-host PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                              ${PROJECT_BINARY_DIR}/tests-bin)

clhunt_test(capture FOLDERS . LINK clhunt_capture nlohmann_json::nlohmann_json
            NEEDS clhunt planted capture-host)
target_compile_definitions(capture_test PRIVATE CLHUNT_PROGRAM="$<TARGET_FILE:clhunt>"
                                                CLHUNT_PLANTED="$<TARGET_FILE:planted>"
                                                CLHUNT_HOST="$<TARGET_FILE:capture-host>"
                                                CLHUNT_LAYER="$<TARGET_FILE:clhunt-layer>")
