find_package(benchmark REQUIRED)
glu_ng_glob(sources *.cpp)
list(GET glu_backends 0 backend)

add_executable(glu_benchmark ${sources})
target_link_libraries(glu_benchmark PRIVATE test_libraries glu_${backend} benchmark::benchmark)
set_target_properties(glu_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(glu_benchmark GLU)

# An area's own needs, such as a peer library.
glu_ng_glob(extras *.cmake)
foreach(extra ${extras})
  include(${extra})
endforeach()
