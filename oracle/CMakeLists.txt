add_subdirectory(values)

clhunt_library(oracle FOLDERS . syntax interpreter library inference LINK clhunt_builtins clhunt_corpus
                                                           clhunt_process)
target_compile_definitions(clhunt_oracle PRIVATE CLHUNT_WITH_CLANG=$<BOOL:${CLHUNT_WITH_CLANG}>)

if(CLHUNT_WITH_CLANG)
  add_subdirectory(frontend)
  add_dependencies(clhunt_oracle clhunt-frontend)
endif()
