# What `score` preloads into Mesa's demos.
find_package(GLUT REQUIRED)
find_package(OpenGL REQUIRED)
find_package(X11 REQUIRED)
add_library(glut_probe MODULE glut_probe.cpp)
target_link_libraries(glut_probe PRIVATE GLUT::GLUT OpenGL::GL X11::X11 ${CMAKE_DL_LIBS})
set_target_properties(glut_probe PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
