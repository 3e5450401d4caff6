clhunt_library(corpus FOLDERS . api formats LINK fmt::fmt)
target_link_libraries(clhunt_corpus PRIVATE nlohmann_json::nlohmann_json)
