add_subdirectory(values)

clhunt_library(oracle FOLDERS . interpreter builtins/stateful inference
               LINK clhunt_builtins clhunt_syntax)
