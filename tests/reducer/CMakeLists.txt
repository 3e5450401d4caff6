clhunt_test(reducer FOLDERS . LINK clhunt_generator clhunt_reducer)
