clhunt_library(reducer FOLDERS . source search passes rewrites api LINK clhunt_oracle Threads::Threads)
