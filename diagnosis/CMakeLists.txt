clhunt_library(diagnosis FOLDERS . LINK clhunt_oracle clhunt_reducer clhunt_runner)
