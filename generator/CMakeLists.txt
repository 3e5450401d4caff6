clhunt_library(generator FOLDERS . kernel kernel/features kernel/builtins api
               LINK clhunt_corpus clhunt_builtins fmt::fmt)
set_source_files_properties(generator.cpp PROPERTIES
                            COMPILE_DEFINITIONS CLHUNT_GENERATOR_VERSION="${PROJECT_VERSION}")
# The many small files spend most of their time on the same headers.
set_target_properties(clhunt_generator PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
