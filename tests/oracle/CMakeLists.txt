add_subdirectory(values)

if(CLHUNT_WITH_CLANG)
  clhunt_test(oracle FOLDERS . LINK clhunt_oracle NEEDS clhunt-frontend)
endif()
