clhunt_library(benchmark_support FOLDERS support LINK clhunt_campaign)

# Each source here becomes build/bin/bench-NAME. docs/benchmarks.md says how to run them.
clhunt_sources(benchmarks .)
foreach(source IN LISTS benchmarks)
  cmake_path(GET source STEM name)
  add_executable(bench-${name} ${source})
  clhunt_configure(bench-${name})
  target_link_libraries(bench-${name} PRIVATE clhunt_benchmark_support)
  set_target_properties(bench-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endforeach()
