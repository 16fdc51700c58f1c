# How the library fares in programs that do not link GL.
add_executable(every_call every_call.c)
target_link_libraries(every_call PRIVATE GLU ${CMAKE_DL_LIBS})
add_test(NAME loader.no_context COMMAND every_call present)

add_executable(egl_only egl_only.c)
target_link_libraries(egl_only PRIVATE GLU EGL)
add_test(NAME loader.egl_only COMMAND egl_only)

# The C++ flags bring the sanitizers' run times to a library that was built with them.
set_target_properties(every_call egl_only PROPERTIES LINKER_LANGUAGE CXX)
