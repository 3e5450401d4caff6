pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr>=4.2)

clhunt_library(builtins FOLDERS . ../builtins/pure LINK clhunt_testcase)
target_link_libraries(clhunt_builtins PRIVATE PkgConfig::MPFR)
# Error-free sums and products rely on each host operation being rounded by itself.
target_compile_options(clhunt_builtins PRIVATE -ffp-contract=off)
