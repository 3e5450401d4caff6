# run.sh links these against libFuzzer. Here they are only compiled, so that they cannot rot.
clhunt_sources(sources .)
add_library(fuzz_entry_points OBJECT ${sources})
clhunt_configure(fuzz_entry_points)
target_link_libraries(fuzz_entry_points PRIVATE clhunt_testcase clhunt_process)
set_target_properties(fuzz_entry_points PROPERTIES UNITY_BUILD OFF)
