clhunt_library(corpus FOLDERS . LINK clhunt_diagnosis Threads::Threads)
