add_subdirectory(minimise)
add_subdirectory(regression)

clhunt_test(campaign FOLDERS . LINK clhunt_campaign NEEDS planted)
