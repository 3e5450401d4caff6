clhunt_test(builtins FOLDERS . ../builtins LINK clhunt_builtins)
