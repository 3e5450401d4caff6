clhunt_test(tools FOLDERS . LINK clhunt_corpus nlohmann_json::nlohmann_json
            NEEDS clhunt planted)
target_compile_definitions(tools_test PRIVATE CLHUNT_PROGRAM="$<TARGET_FILE:clhunt>"
                                              CLHUNT_PLANTED="$<TARGET_FILE:planted>")
