clhunt_library(process FOLDERS . LINK Boost::headers Threads::Threads)
