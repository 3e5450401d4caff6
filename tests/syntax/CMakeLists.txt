clhunt_test(syntax FOLDERS . LINK clhunt_syntax)
