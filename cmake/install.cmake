# Installs the libraries and headers, with what pkg-config and find_package need to find them.
# The components are runtime, dev and tools.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/glu-ng)
set(installed GLU GLU_static)
set(pkg_config_files glu.pc)
if(GLU_NG_LEGACY)
  list(APPEND installed legacy legacy_static)
  list(APPEND pkg_config_files glux-legacy.pc)
endif()
install(TARGETS ${installed} EXPORT glu-ng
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

# A .pc file comes in two forms. Under /usr it names the prefix outright, so that pkg-config knows the
# system's folders and leaves them out. Anywhere else it finds the prefix from its own place.
file(RELATIVE_PATH libraries ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH headers ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH up ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
foreach(file ${pkg_config_files})
  set(pkg_config_prefix /usr)
  configure_file(cmake/${file}.in pkgconfig/system/${file} @ONLY)
  string(REGEX REPLACE "/$" "" pkg_config_prefix "\${pcfiledir}/${up}")
  configure_file(cmake/${file}.in pkgconfig/movable/${file} @ONLY)
endforeach()
install(CODE [[
  set(glu_pc_form movable)
  if(CMAKE_INSTALL_PREFIX STREQUAL "/usr")
    set(glu_pc_form system)
  endif()]] COMPONENT dev)
list(TRANSFORM pkg_config_files PREPEND "${PROJECT_BINARY_DIR}/pkgconfig/\${glu_pc_form}/")
install(FILES ${pkg_config_files}
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT dev)
