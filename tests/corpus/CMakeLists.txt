clhunt_test(corpus FOLDERS . LINK clhunt_corpus NEEDS planted)
target_compile_definitions(corpus_test PRIVATE CLHUNT_C_COMPILER="${CMAKE_C_COMPILER}")
