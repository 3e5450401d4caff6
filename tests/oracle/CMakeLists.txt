add_subdirectory(values)

clhunt_test(oracle FOLDERS . LINK clhunt_oracle)
