# The benchmark on faces of CAD models.
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
glu_ng_glob(sources *.cpp)
list(GET glu_backends 0 backend)

add_executable(glu_cad_benchmark ${sources})
target_link_libraries(glu_cad_benchmark PRIVATE
  test_libraries glu_cases glu_${backend} CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
set_target_properties(glu_cad_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
glu_ng_unite(glu_cad_benchmark)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
add_dependencies(glu_cad_benchmark GLU)

# The sample is a quarter of a pipe, and the same with a false area, which must be the only miss.
add_test(NAME cad.sample COMMAND glu_cad_benchmark --by error
         --faces ${CMAKE_CURRENT_SOURCE_DIR}/sample $<TARGET_FILE:GLU>)
set_tests_properties(cad.sample PROPERTIES
  PASS_REGULAR_EXPRESSION "by error\n +pipe:2: [0-9]+ triangles, area -21[.].%")
