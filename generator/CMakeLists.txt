clhunt_library(generator FOLDERS . kernel kernel/features kernel/builtins api
               LINK clhunt_testcase clhunt_builtins fmt::fmt)
set_source_files_properties(generator.cpp api/api_generator.cpp PROPERTIES
                            COMPILE_DEFINITIONS CLHUNT_GENERATOR_VERSION="${PROJECT_VERSION}")

clhunt_library(mutation FOLDERS mutation LINK clhunt_generator clhunt_reducer)
