add_subdirectory(minimise)
add_subdirectory(regression)
