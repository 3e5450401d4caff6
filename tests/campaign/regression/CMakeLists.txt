clhunt_test(regression FOLDERS . LINK clhunt_regression NEEDS planted)
target_compile_definitions(regression_test PRIVATE CLHUNT_C_COMPILER="${CMAKE_C_COMPILER}")
