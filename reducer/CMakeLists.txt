# dtl 1.20 assigns to a member in a const function, which Clang 19 rejects. We compile a mended copy.
find_path(CLHUNT_DTL_FOLDER dtl/dtl.hpp REQUIRED)
file(GLOB dtl_headers RELATIVE ${CLHUNT_DTL_FOLDER} ${CLHUNT_DTL_FOLDER}/dtl/*.hpp)
foreach(header IN LISTS dtl_headers)
  file(READ ${CLHUNT_DTL_FOLDER}/${header} text)
  string(REPLACE "enableTrivial () const" "enableTrivial ()" text "${text}")
  file(CONFIGURE OUTPUT include/${header} CONTENT "@text@" @ONLY)
endforeach()

clhunt_library(reducer FOLDERS . source search passes rewrites api launch LINK clhunt_oracle Threads::Threads)
target_include_directories(clhunt_reducer SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
