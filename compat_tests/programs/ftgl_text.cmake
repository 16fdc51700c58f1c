find_package(GLUT REQUIRED)
find_package(OpenGL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(FTGL REQUIRED IMPORTED_TARGET ftgl)

add_executable(ftgl_text ${CMAKE_CURRENT_LIST_DIR}/ftgl_text.cpp)
target_link_libraries(ftgl_text PRIVATE PkgConfig::FTGL GLUT::GLUT OpenGL::GL)
add_frame_test(ftgl --calls gluTessVertex,gluTessEndPolygon -- $<TARGET_FILE:ftgl_text> ${GLU_NG_FONT})
