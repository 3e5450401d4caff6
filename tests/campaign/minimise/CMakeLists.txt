clhunt_test(minimise FOLDERS . LINK clhunt_minimise NEEDS planted)
