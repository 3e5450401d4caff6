clhunt_test(generator FOLDERS . LINK clhunt_generator clhunt_oracle)
