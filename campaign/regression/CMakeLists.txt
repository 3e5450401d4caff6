clhunt_library(regression FOLDERS . LINK clhunt_examine Threads::Threads)
