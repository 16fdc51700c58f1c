# What ../check runs, besides the example.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-O1)

add_executable(portable_digest ../../portable/digest.cpp ../../portable/mock_gl.cpp)
target_include_directories(portable_digest PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(portable_digest PRIVATE glu-ng::GLU)

add_executable(web_gaps gaps.cpp)
target_link_libraries(web_gaps PRIVATE glu-ng::legacy)
target_link_options(web_gaps PRIVATE -sSINGLE_FILE)
