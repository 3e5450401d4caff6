clhunt_test(reducer FOLDERS . LINK clhunt_reducer)
