# What is installed beside the programs, and the Debian package: `cpack` in the build folder.

install(FILES CHANGELOG.md LICENSE README.md DESTINATION share/doc/clhunt)
install(DIRECTORY docs DESTINATION share/doc/clhunt)
install(FILES docs/clhunt.1 DESTINATION share/man/man1)
install(FILES tools/completion.bash DESTINATION share/bash-completion/completions RENAME clhunt)
install(PROGRAMS tools/slurm.sh DESTINATION bin RENAME clhunt-slurm)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The clhunt maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Finds, shrinks and keeps bugs in OpenCL drivers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")
set(CPACK_STRIP_FILES ON)
include(CPack)
