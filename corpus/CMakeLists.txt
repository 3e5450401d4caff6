find_package(pugixml REQUIRED)

clhunt_library(corpus FOLDERS . LINK clhunt_diagnosis pugixml::pugixml Threads::Threads)
