# Installs the libraries and headers, with what pkg-config and find_package need to find them.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/glu-ng)
install(TARGETS GLU GLU_static EXPORT glu-ng)
install(DIRECTORY include/GL TYPE INCLUDE)
install(EXPORT glu-ng NAMESPACE glu-ng:: FILE glu-ngConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(glu-ngConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/glu-ngConfigVersion.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/glu.pc.in glu.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/glu.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES LICENSE README.md TYPE DOC)
