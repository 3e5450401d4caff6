# Helpers that give every target the same language level, warnings and include root.

function(clhunt_configure target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                           $<$<BOOL:${CLHUNT_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports these inside libstdc++'s own string and optional code.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
endfunction()

# The .cpp files directly in each of the given folders.
function(clhunt_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  list(TRANSFORM patterns PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# clhunt_library(NAME FOLDERS . passes LINK clhunt_corpus) makes the library clhunt_NAME.
function(clhunt_library name)
  cmake_parse_arguments(ARG "" "" "FOLDERS;LINK" ${ARGN})
  clhunt_sources(sources ${ARG_FOLDERS})
  add_library(clhunt_${name} STATIC ${sources})
  clhunt_configure(clhunt_${name})
  target_link_libraries(clhunt_${name} PUBLIC ${ARG_LINK})
endfunction()

# Makes a file into a string literal for the target to include, so that clhunt needs no data files.
function(clhunt_embed target file include)
  file(READ ${file} text)
  file(CONFIGURE OUTPUT ${include} CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# clhunt_helper(NAME FOLDERS . LINK ...) makes clhunt-NAME, a program that only clhunt starts.
function(clhunt_helper name)
  cmake_parse_arguments(ARG "" "" "FOLDERS;LINK" ${ARGN})
  clhunt_sources(sources ${ARG_FOLDERS})
  add_executable(clhunt-${name} ${sources})
  clhunt_configure(clhunt-${name})
  target_link_libraries(clhunt-${name} PRIVATE ${ARG_LINK})
  set_target_properties(clhunt-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                  ${PROJECT_BINARY_DIR}/libexec/clhunt)
  install(TARGETS clhunt-${name} DESTINATION libexec/clhunt)
endfunction()

# clhunt_test(NAME FOLDERS . LINK ... NEEDS clhunt-worker) makes the GoogleTest program NAME_test.
function(clhunt_test name)
  cmake_parse_arguments(ARG "" "" "FOLDERS;LINK;NEEDS" ${ARGN})
  clhunt_sources(sources ${ARG_FOLDERS})
  add_executable(${name}_test ${sources})
  clhunt_configure(${name}_test)
  target_compile_options(${name}_test PRIVATE -O0) # halves the time to build the tests
  target_compile_definitions(${name}_test PRIVATE CLHUNT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_test PRIVATE ${ARG_LINK} clhunt_test_main)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                ${PROJECT_BINARY_DIR}/tests-bin)
  if(ARG_NEEDS)
    add_dependencies(${name}_test ${ARG_NEEDS})
  endif()
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 600)
endfunction()
