# glu-run finds a folder of links to the library by a relative path, in the build and installed.
set(links ${PROJECT_BINARY_DIR}/glu-ng)
file(MAKE_DIRECTORY ${links})
foreach(name libGLU.so libGLU.so.1)
  file(CREATE_LINK ../libGLU.so.1 ${links}/${name} SYMBOLIC)
endforeach()
install(DIRECTORY ${links} TYPE LIB)

set(links_from_program glu-ng)
configure_file(glu-run.in ${PROJECT_BINARY_DIR}/glu-run @ONLY)

file(RELATIVE_PATH links_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/glu-ng)
configure_file(glu-run.in glu-run @ONLY)
install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/glu-run TYPE BIN)
