# `cpack` makes an archive and a Debian package; for Windows, a zip file.
set(CPACK_PACKAGE_CONTACT "The glu-ng authors")
set(CPACK_PACKAGE_DESCRIPTION "It gives the results of Mesa's GLU, faster, and takes its place.")
set(CPACK_PACKAGE_FILE_NAME glu-ng-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR TGZ DEB)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Some packages ask for Mesa's by name, so those names are provided too, and as with Mesa's
# development package, GL's headers and link libraries come along.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl-dev, libopengl-dev")
# glu-compare draws with these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl-mesa0, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_PROVIDES
    "libglu1, libglu-dev, libglu1-mesa (= 9.0.2), libglu1-mesa-dev (= 9.0.2)")
set(CPACK_DEBIAN_PACKAGE_CONFLICTS "libglu1, libglu-dev")
set(CPACK_DEBIAN_PACKAGE_REPLACES "libglu1, libglu-dev")

# Packages that are built against ours go on depending on any GLU.
file(CONFIGURE OUTPUT debian/shlibs CONTENT "libGLU 1 libglu1-mesa | libglu1\n")
file(CONFIGURE OUTPUT debian/triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
    ${PROJECT_BINARY_DIR}/debian/shlibs ${PROJECT_BINARY_DIR}/debian/triggers)

include(CPack)
