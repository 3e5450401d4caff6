clhunt_test(runner FOLDERS . LINK clhunt_runner NEEDS planted)
