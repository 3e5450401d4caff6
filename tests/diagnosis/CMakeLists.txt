clhunt_test(diagnosis FOLDERS . LINK clhunt_diagnosis NEEDS planted)
