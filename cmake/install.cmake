# Installs the libraries and headers, with what pkg-config and find_package need to find them.
# The components are runtime, dev and tools.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/glu-ng)
install(TARGETS GLU GLU_static EXPORT glu-ng
        RUNTIME COMPONENT runtime
        LIBRARY COMPONENT runtime NAMELINK_COMPONENT dev
        ARCHIVE COMPONENT dev)
install(DIRECTORY include/GL TYPE INCLUDE COMPONENT dev)
install(EXPORT glu-ng NAMESPACE glu-ng:: FILE glu-ngConfig.cmake DESTINATION ${package_dir}
        COMPONENT dev)
write_basic_package_version_file(glu-ngConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/glu-ngConfigVersion.cmake DESTINATION ${package_dir}
        COMPONENT dev)
install(FILES LICENSE NOTICE README.md TYPE DOC COMPONENT runtime)

# glu.pc comes in two forms. Under /usr it names the prefix outright, so that pkg-config knows the
# system's folders and leaves them out. Anywhere else it finds the prefix from its own place.
file(RELATIVE_PATH libraries ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH headers ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(pkg_config_prefix /usr)
configure_file(cmake/glu.pc.in pkgconfig/system/glu.pc @ONLY)
file(RELATIVE_PATH up ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pkg_config_prefix "\${pcfiledir}/${up}")
configure_file(cmake/glu.pc.in pkgconfig/movable/glu.pc @ONLY)
install(CODE [[
  set(glu_pc_form movable)
  if(CMAKE_INSTALL_PREFIX STREQUAL "/usr")
    set(glu_pc_form system)
  endif()]] COMPONENT dev)
install(FILES "${PROJECT_BINARY_DIR}/pkgconfig/\${glu_pc_form}/glu.pc"
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT dev)
