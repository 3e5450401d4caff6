clhunt_library(minimise FOLDERS . LINK clhunt_reducer clhunt_runner)
