clhunt_library(capture FOLDERS . LINK clhunt_testcase clhunt_process)

# The layer lives in the process of any program. It brings no library along, since Intel's runtime
# shows no device beside the system's libstdc++, and it hides all but its two entry points.
clhunt_sources(sources layer)
add_library(clhunt-layer MODULE ${sources} socket.cpp)
clhunt_configure(clhunt-layer)
target_include_directories(clhunt-layer SYSTEM PRIVATE ${CLHUNT_XXHASH_FOLDER})
target_link_libraries(clhunt-layer PRIVATE clhunt_opencl_headers Boost::headers Threads::Threads
                                           ${CMAKE_DL_LIBS})
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/layer/exports.map)
target_link_options(clhunt-layer PRIVATE -static-libstdc++ -static-libgcc -Wl,--no-undefined
                                         -Wl,-z,nodelete -Wl,--version-script=${exports})
set_target_properties(clhunt-layer PROPERTIES PREFIX "" UNITY_BUILD_BATCH_SIZE 0 LINK_DEPENDS ${exports}
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/clhunt)
# All of a launch's data is hashed.
set_source_files_properties(layer/copy.cpp PROPERTIES COMPILE_OPTIONS -O3)
install(TARGETS clhunt-layer DESTINATION libexec/clhunt)
add_dependencies(clhunt_capture clhunt-layer)
