find_package(rapidcheck REQUIRED)
clhunt_test(corpus FOLDERS . LINK clhunt_corpus clhunt_process rapidcheck)
