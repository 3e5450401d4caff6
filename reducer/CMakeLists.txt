clhunt_library(reducer FOLDERS . source search passes rewrites LINK clhunt_oracle Threads::Threads)
