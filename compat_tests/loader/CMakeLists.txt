# How the library fares in programs that do not link GL.
add_executable(every_call every_call.c)
target_link_libraries(every_call PRIVATE GLU ${CMAKE_DL_LIBS})
add_test(NAME loader.no_context COMMAND every_call present)

# The loader gives up at an empty file, so that these hide the system's GL.
foreach(name libOpenGL.so.0 libGL.so.1 libGLESv2.so.2)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/no_gl/${name} "")
endforeach()
add_test(NAME loader.no_gl_library COMMAND every_call absent)
set_tests_properties(loader.no_gl_library PROPERTIES
  ENVIRONMENT LD_LIBRARY_PATH=${CMAKE_CURRENT_BINARY_DIR}/no_gl)

add_executable(egl_only egl_only.c)
target_link_libraries(egl_only PRIVATE GLU EGL ${CMAKE_DL_LIBS})
add_test(NAME loader.egl_only COMMAND egl_only)

# The C++ flags bring the sanitizers' run times to a library that was built with them.
set_target_properties(every_call egl_only PROPERTIES LINKER_LANGUAGE CXX)
