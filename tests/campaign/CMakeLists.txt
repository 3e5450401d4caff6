add_subdirectory(minimise)
