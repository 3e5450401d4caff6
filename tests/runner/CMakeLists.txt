clhunt_test(runner FOLDERS . LINK clhunt_runner NEEDS planted)

clhunt_test(coverage FOLDERS coverage LINK clhunt_coverage nlohmann_json::nlohmann_json
            NEEDS clhunt planted)
target_compile_definitions(coverage_test PRIVATE CLHUNT_PROGRAM="$<TARGET_FILE:clhunt>"
                                                 CLHUNT_PLANTED="$<TARGET_FILE:planted>")
