clhunt_test(generator FOLDERS . LINK clhunt_generator clhunt_mutation clhunt_oracle)
