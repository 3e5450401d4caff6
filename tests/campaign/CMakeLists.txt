clhunt_test(campaign FOLDERS . LINK clhunt_campaign NEEDS planted)
