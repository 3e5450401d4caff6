find_package(rapidcheck REQUIRED)
clhunt_test(testcase FOLDERS . LINK clhunt_testcase clhunt_process rapidcheck)
