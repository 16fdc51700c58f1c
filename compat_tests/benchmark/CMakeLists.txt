find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)
find_package(Freetype REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
glu_ng_glob(sources *.cpp)
list(GET glu_backends 0 backend)

add_executable(glu_benchmark ${sources})
target_link_libraries(glu_benchmark PRIVATE
  test_libraries glu_${backend} benchmark::benchmark glm::glm glu_cases Freetype::Freetype
  fmt::fmt nlohmann_json::nlohmann_json)
# Rivals that are headers get a file of their own, so that they are inlined as in their users' code.
glu_ng_unite(glu_benchmark "benchmark/(main|nurbs|stack|triangulation)?")
target_compile_options(glu_benchmark PRIVATE -O3)
set_target_properties(glu_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(tess.cpp PROPERTIES COMPILE_DEFINITIONS FONT="${GLU_NG_FONT}")
find_file(GLU_NG_EARCUT mapbox/earcut.hpp DOC "Mapbox's earcut.hpp, a rival for gluxTriangulate")
if(GLU_NG_EARCUT)
  set_source_files_properties(triangulation.cpp PROPERTIES COMPILE_DEFINITIONS EARCUT)
  cmake_path(GET GLU_NG_EARCUT PARENT_PATH earcut_folder)
  target_include_directories(glu_benchmark SYSTEM PRIVATE ${earcut_folder})
endif()
add_dependencies(glu_benchmark GLU)
