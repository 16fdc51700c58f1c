# The legacy example as a page. It is one file, which opens without a server.
add_executable(example_web ../legacy.c ../scene.c stage.c)
target_link_libraries(example_web PRIVATE glu-ng::legacy)
set(page ${CMAKE_CURRENT_SOURCE_DIR}/page.html)
target_link_options(example_web PRIVATE
  --shell-file=${page} -sSINGLE_FILE -sMINIFY_HTML=0 LINKER:--wrap=gluLookAt)
target_compile_options(example_web PRIVATE -Wno-pedantic -Wno-enum-float-conversion)
set_target_properties(example_web PROPERTIES
  OUTPUT_NAME example SUFFIX .html RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  LINKER_LANGUAGE CXX LINK_DEPENDS ${page})
