# A driver for tests only. It forwards to a real one and shows a planted fault on request.
clhunt_sources(sources .)
add_library(planted MODULE ${sources} ${PROJECT_SOURCE_DIR}/testcase/tokens.cpp
                           ${PROJECT_SOURCE_DIR}/testcase/words.cpp)
clhunt_configure(planted)
target_link_libraries(planted PRIVATE clhunt_opencl_headers fmt::fmt ${CMAKE_DL_LIBS})
target_link_options(planted PRIVATE -Wl,-Bsymbolic -Wl,--no-undefined)
set_target_properties(planted PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests-bin)
