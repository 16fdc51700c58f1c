glu_ng_glob(sources mutants.cpp wrappers.cpp)
add_library(mutant_glu MODULE ${sources})
target_compile_definitions(mutant_glu PRIVATE OUR_LIBRARY="$<TARGET_FILE:GLU>")
target_include_directories(mutant_glu PRIVATE
  $<TARGET_PROPERTY:glu_harness,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(mutant_glu PRIVATE PkgConfig::egl ${CMAKE_DL_LIBS})
target_compile_options(mutant_glu PRIVATE -O0)
glu_ng_unite(mutant_glu)
add_dependencies(mutant_glu GLU)

add_executable(hunt_mutants hunt.cpp ../../nurbs/fragile_mesa.cpp)
target_link_libraries(hunt_mutants PRIVATE test_libraries glu_compare_cases glu_spies glu_egl)
add_dependencies(hunt_mutants mutant_glu)
add_test(NAME compare.mutants COMMAND hunt_mutants ${GLU_NG_REFERENCE} $<TARGET_FILE:mutant_glu> 12)
