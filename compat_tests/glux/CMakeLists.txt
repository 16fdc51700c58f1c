add_area_tests(glux)
# The guide's way of picking is compared with GL_SELECT.
target_sources(tests_glux PRIVATE ${PROJECT_SOURCE_DIR}/examples/picking.c)
target_include_directories(tests_glux PRIVATE ${PROJECT_SOURCE_DIR}/examples)

# The header compiles as strict C89, alone and after each kind of GL header.
set(glad_es_dir ${CMAKE_CURRENT_BINARY_DIR}/glad_es)
if(NOT EXISTS ${glad_es_dir})
  execute_process(
    COMMAND ${GLAD_EXECUTABLE} --quiet --reproducible --api gles2=3.0 --extensions=
            --out-path ${glad_es_dir} c
    COMMAND_ERROR_IS_FATAL ANY)
endif()
foreach(header stddef.h GL/gl.h GL/glcorearb.h GLES3/gl3.h glad/gl.h glad/gles2.h)
  string(MAKE_C_IDENTIFIER ${header} name)
  add_test(NAME glux.header.${name}
    COMMAND ${CMAKE_C_COMPILER} -std=c89 -pedantic-errors -Wall -Wextra -Werror -fsyntax-only
            -I${PROJECT_SOURCE_DIR}/include -isystem ${glad_dir}/include
            -isystem ${glad_es_dir}/include -include ${header} ${CMAKE_CURRENT_SOURCE_DIR}/header.c)
endforeach()
# This puts the file where the linter finds it.
add_library(glux_header OBJECT header.c)
target_include_directories(glux_header PRIVATE ${PROJECT_SOURCE_DIR}/include)

if(GLU_NG_EXAMPLES)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(stb_image REQUIRED IMPORTED_TARGET stb)
  add_executable(same_picture same_picture.c)
  target_link_libraries(same_picture PRIVATE PkgConfig::stb_image)
  add_test(NAME glux.examples COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples
           $<TARGET_FILE:example_legacy> $<TARGET_FILE:example_ported> $<TARGET_FILE:same_picture>)
endif()
