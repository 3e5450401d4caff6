find_package(OpenCL REQUIRED)
pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)

add_library(clhunt_opencl_headers INTERFACE)
target_compile_definitions(clhunt_opencl_headers INTERFACE CL_TARGET_OPENCL_VERSION=300
                                                           CL_USE_DEPRECATED_OPENCL_1_2_APIS)
target_include_directories(clhunt_opencl_headers SYSTEM INTERFACE ${OpenCL_INCLUDE_DIRS})

clhunt_library(runner FOLDERS . link LINK clhunt_testcase clhunt_process clhunt_opencl_headers)
target_link_libraries(clhunt_runner PRIVATE nlohmann_json::nlohmann_json)

clhunt_helper(supervisor FOLDERS supervisor LINK clhunt_process PkgConfig::libdw PkgConfig::seccomp)

add_subdirectory(coverage)

# Intel's runtime shows no device in a process that has loaded the system's libstdc++, so the
# worker carries its own and links no shared C++ library.
clhunt_helper(worker FOLDERS worker worker/api
              LINK clhunt_process clhunt_opencl_headers OpenCL::OpenCL Threads::Threads
                   ${CMAKE_DL_LIBS})
target_link_options(clhunt-worker PRIVATE -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL)

add_dependencies(clhunt_runner clhunt-supervisor clhunt-worker)
