find_path(CLHUNT_DTL_FOLDER dtl/dtl.hpp REQUIRED)

clhunt_library(reducer FOLDERS . source search passes rewrites api LINK clhunt_oracle Threads::Threads)
target_include_directories(clhunt_reducer SYSTEM PRIVATE ${CLHUNT_DTL_FOLDER})
