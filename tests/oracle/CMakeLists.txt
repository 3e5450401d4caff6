add_subdirectory(values)
