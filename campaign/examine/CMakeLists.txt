clhunt_library(examine FOLDERS . LINK clhunt_oracle clhunt_runner)
