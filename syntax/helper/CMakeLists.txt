find_program(CLHUNT_LLVM_CONFIG NAMES llvm-config-19 llvm-config llvm-config-20 llvm-config-18
             DOC "The llvm-config of the Clang that parses kernels")
if(NOT CLHUNT_LLVM_CONFIG)
  message(FATAL_ERROR "llvm-config was not found. Install llvm-19-dev, libclang-19-dev and "
                      "libclang-cpp19-dev, or pass -DCLHUNT_WITH_CLANG=OFF.")
endif()
foreach(query includedir libdir has-rtti)
  execute_process(COMMAND ${CLHUNT_LLVM_CONFIG} --${query} OUTPUT_VARIABLE llvm_${query}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
find_library(CLHUNT_CLANG_LIBRARY clang-cpp PATHS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
find_library(CLHUNT_LLVM_LIBRARY LLVM PATHS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)

# The helper carries Clang's OpenCL header, so that it opens no file at all.
file(GLOB resource_folders ${llvm_libdir}/clang/*/include)
find_file(CLHUNT_OPENCL_BASE_HEADER opencl-c-base.h PATHS ${resource_folders} NO_DEFAULT_PATH
          REQUIRED)
file(READ ${CLHUNT_OPENCL_BASE_HEADER} base_header_text)
file(READ additions.h additions_text)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS additions.h)
configure_file(base_header.cpp.in base_header.cpp @ONLY)

clhunt_helper(frontend FOLDERS . LINK clhunt_process clhunt_testcase ${CLHUNT_CLANG_LIBRARY}
                                      ${CLHUNT_LLVM_LIBRARY})
target_sources(clhunt-frontend PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/base_header.cpp)
target_include_directories(clhunt-frontend SYSTEM PRIVATE ${llvm_includedir})
# GCC reports null pointers inside Clang's own inline functions.
target_compile_options(clhunt-frontend PRIVATE -Wno-nonnull
                                               $<$<NOT:$<BOOL:${llvm_has-rtti}>>:-fno-rtti>)
set_target_properties(clhunt-frontend PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
