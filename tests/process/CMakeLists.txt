clhunt_test(process FOLDERS . LINK clhunt_process)
