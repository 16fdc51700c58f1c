# The Debian packages, one for each component.
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL runtime dev tools)
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# The field must have an address. Whoever publishes the packages sets a real one.
set(CPACK_PACKAGE_CONTACT "The glu-ng authors <glu-ng@example.invalid>" CACHE STRING
    "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fast drop-in replacement for the OpenGL Utility Library")
find_program(DPKG_EXECUTABLE dpkg)
execute_process(COMMAND ${DPKG_EXECUTABLE} --print-architecture OUTPUT_VARIABLE native
                OUTPUT_STRIP_TRAILING_WHITESPACE)
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE "${native}" CACHE STRING "The packages' architecture")
set(architecture ${CPACK_DEBIAN_PACKAGE_ARCHITECTURE})

# Mesa's library conflicts with whatever provides libglu1, on every architecture. So ours provides
# only Mesa's own name, which packages also accept, and conflicts only where the files would clash.
# Version 1.1.0 was one package, glu-ng.
set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME libglu1-ng)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION "These are the libraries. They take the place of Mesa's GLU.")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_PROVIDES "libglu1-mesa (= 9.0.2)")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_CONFLICTS "libglu1-mesa:${architecture}, glu-ng")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_REPLACES "${CPACK_DEBIAN_RUNTIME_PACKAGE_CONFLICTS}")
if(pkg_config_gl)
  set(CPACK_DEBIAN_RUNTIME_PACKAGE_DEPENDS libopengl0)
endif()
# CPack has no setting for this field, so it rides on another.
set(CPACK_DEBIAN_RUNTIME_PACKAGE_PRIORITY "optional\nMulti-Arch: same")
# Packages that are built against ours go on depending on any GLU.
file(CONFIGURE OUTPUT debian/shlibs CONTENT "libGLU 1 libglu1-mesa | libglu1\nlibglux-legacy 1 libglu1-ng\n")
file(CONFIGURE OUTPUT debian/triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_CONTROL_EXTRA
    ${PROJECT_BINARY_DIR}/debian/shlibs ${PROJECT_BINARY_DIR}/debian/triggers)

set(CPACK_DEBIAN_DEV_PACKAGE_NAME libglu1-ng-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_DESCRIPTION "These are the headers, the static library and the build files.")
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "libglu1-ng (= ${PROJECT_VERSION}), libgl-dev, libopengl-dev")
set(CPACK_DEBIAN_DEV_PACKAGE_PROVIDES "libglu-dev, libglu1-mesa-dev (= 9.0.2)")
set(CPACK_DEBIAN_DEV_PACKAGE_CONFLICTS libglu-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_REPLACES libglu-dev)

set(CPACK_DEBIAN_TOOLS_PACKAGE_NAME glu-ng-tools)
set(CPACK_DEBIAN_TOOLS_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_TOOLS_DESCRIPTION "glu-run puts a program on it, and glu-compare compares two GLUs.")
set(CPACK_DEBIAN_TOOLS_PACKAGE_DEPENDS "libglu1-ng (= ${PROJECT_VERSION})")
# glu-compare draws with the first two, and glu-run --report uses the others.
set(CPACK_DEBIAN_TOOLS_PACKAGE_RECOMMENDS "libegl-mesa0, libgl1-mesa-dri, python3, binutils")

set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_docs.cmake)
set(CPACK_GLU_NG_SOURCE ${PROJECT_SOURCE_DIR})
