clhunt_library(syntax FOLDERS . LINK clhunt_testcase clhunt_process)
target_compile_definitions(clhunt_syntax PRIVATE CLHUNT_WITH_CLANG=$<BOOL:${CLHUNT_WITH_CLANG}>)

if(CLHUNT_WITH_CLANG)
  add_subdirectory(helper)
  add_dependencies(clhunt_syntax clhunt-frontend)
endif()
