# Unchanged programs, under Xvfb. These tests carry the label "programs".
add_library(still_clock MODULE still_clock.cpp)
target_link_libraries(still_clock PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(still_clock PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The arguments after the name are those of same_frame.
function(add_frame_test name)
  add_test(NAME programs.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/same_frame --build ${PROJECT_BINARY_DIR}
                   --save ${CMAKE_CURRENT_BINARY_DIR}/frames/${name} ${ARGN})
  set_tests_properties(programs.${name} PROPERTIES LABELS programs)
  # Not every release has every program.
  if(ARGN MATCHES "-NOTFOUND")
    set_tests_properties(programs.${name} PROPERTIES DISABLED ON)
  endif()
endfunction()

find_path(GLU_NG_SCREENSAVERS flux PATHS /usr/libexec /usr/lib PATH_SUFFIXES xscreensaver
          DOC "Where rss-glx keeps its programs")
add_frame_test(flux --converted --frame 30 --calls gluSphere,gluPerspective
               -- ${GLU_NG_SCREENSAVERS}/flux --spheres --vsync 0)
add_frame_test(lattice --converted --frame 10 --calls gluBuild2DMipmaps
               -- ${GLU_NG_SCREENSAVERS}/lattice --industrial --vsync 0)

# Debian's own Python has PyOpenGL; another on the PATH may not.
add_frame_test(pyopengl --converted --frame 1 --opens-glu --calls gluSphere,gluTessVertex,gluBuild2DMipmaps
               -- /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/pyopengl_scene.py)

find_program(GLU_NG_IVVIEW ivview)
add_frame_test(ivview --converted --tolerance 0.02 --calls gluNurbsSurface,gluNurbsCurve,gluPwlCurve
               -- ${GLU_NG_IVVIEW} ${CMAKE_CURRENT_SOURCE_DIR}/trimmed.iv)

find_package(GLUT REQUIRED)
find_package(OpenGL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(FTGL REQUIRED IMPORTED_TARGET ftgl)

add_executable(ftgl_text ftgl_text.cpp)
target_link_libraries(ftgl_text PRIVATE PkgConfig::FTGL GLUT::GLUT OpenGL::GL)
add_frame_test(ftgl --converted --calls gluTessVertex,gluTessEndPolygon -- $<TARGET_FILE:ftgl_text> ${GLU_NG_FONT})

find_package(X11 REQUIRED)
add_executable(x_font x_font.c)
target_link_libraries(x_font PRIVATE OpenGL::GL OpenGL::GLU X11::X11)
add_frame_test(x_font --converted --frame 1 --calls gluOrtho2D -- $<TARGET_FILE:x_font>)
