# A driver for tests only. It forwards to a real one and shows a planted fault on request.
clhunt_sources(sources .)
add_library(planted MODULE ${sources} ${PROJECT_SOURCE_DIR}/testcase/tokens.cpp
                           ${PROJECT_SOURCE_DIR}/testcase/words.cpp)
clhunt_configure(planted)
target_link_libraries(planted PRIVATE clhunt_opencl_headers fmt::fmt-header-only ${CMAKE_DL_LIBS})
# Intel's runtime shows no device in a process that has loaded the system's libstdc++.
target_link_options(planted PRIVATE -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL
                                    -Wl,-Bsymbolic -Wl,--no-undefined)
set_target_properties(planted PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests-bin)
