cmake_minimum_required(VERSION 3.22)
project(clhunt VERSION 0.1.0 LANGUAGES C CXX)

option(CLHUNT_WITH_CLANG "Build the Clang front end, which the oracle and the reducer need" ON)
option(CLHUNT_TESTS "Build the tests and benchmarks" ${CLHUNT_WITH_CLANG})
option(CLHUNT_WERROR "Treat warnings as errors" OFF)
# The files are small and share their headers, so this builds the tree several times faster. Names
# that are local to a file must not repeat within its library.
option(CMAKE_UNITY_BUILD "Compile sources in groups" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 28)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Drivers take nearly all of a campaign's time, so higher levels would only slow the build.
string(REPLACE "-O3" "-O1" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

include(cmake/Targets.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

set(folders process testcase syntax oracle generator runner capture reducer diagnosis corpus campaign
            tools)
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()

if(CLHUNT_TESTS)
  if(NOT CLHUNT_WITH_CLANG)
    message(FATAL_ERROR "The tests need Clang: pass -DCLHUNT_TESTS=OFF too.")
  endif()
  enable_testing()
  find_package(GTest REQUIRED)
  include(GoogleTest)
  add_library(clhunt_test_main OBJECT tests/main.cpp)
  target_link_libraries(clhunt_test_main PUBLIC GTest::gmock)
  foreach(folder IN LISTS folders ITEMS planted fuzz)
    add_subdirectory(tests/${folder})
  endforeach()
endif()

include(cmake/Package.cmake)
