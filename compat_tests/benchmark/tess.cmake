find_package(Freetype REQUIRED)
find_package(nlohmann_json REQUIRED)
target_link_libraries(glu_benchmark PRIVATE glu_cases Freetype::Freetype nlohmann_json::nlohmann_json)

include(${CMAKE_CURRENT_LIST_DIR}/../tess/font.cmake)
set_source_files_properties(tess.cpp PROPERTIES COMPILE_DEFINITIONS FONT="${GLU_NG_FONT}")
