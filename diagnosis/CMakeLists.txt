clhunt_library(diagnosis FOLDERS . experiments LINK clhunt_capture clhunt_oracle clhunt_reducer clhunt_runner)
target_link_libraries(clhunt_diagnosis PRIVATE nlohmann_json::nlohmann_json)
clhunt_embed(clhunt_diagnosis experiments/switches.json switches.inc)
