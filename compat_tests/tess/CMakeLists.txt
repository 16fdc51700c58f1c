find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmp)
add_area_tests(tess nlohmann_json::nlohmann_json PkgConfig::gmp)

# The bounds on steps are for optimised code without assertions.
if(glu_ng_sanitized)
  return()
endif()

# The tessellator again, with a call in every basic block, which steps/steps.cpp counts.
glu_ng_glob(sources ${PROJECT_SOURCE_DIR}/src/tess/*.cpp)
add_library(tess_counted OBJECT ${sources} ${PROJECT_SOURCE_DIR}/src/base/simd.cpp)
set_target_properties(tess_counted PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                              EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(tess_counted PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(tess_counted PRIVATE -O3 -fsanitize-coverage=trace-pc)
add_executable(test_tess_steps steps/steps.cpp
               ${PROJECT_SOURCE_DIR}/src/tools/cases/tessellation/shapes.cpp)
target_include_directories(test_tess_steps PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_tess_steps PRIVATE tess_counted Catch2::Catch2WithMain)
add_test(NAME tess.steps COMMAND test_tess_steps)
