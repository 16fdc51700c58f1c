if(NOT TARGET legacy)
  return()
endif()

# The library is linked ahead of GL, as a user links it.
glu_ng_glob(sources *.cpp)
add_executable(test_legacy ${sources})
glu_ng_unite(test_legacy)
target_link_libraries(test_legacy PRIVATE
  legacy test_support test_libraries PkgConfig::egl Catch2::Catch2WithMain)
add_dependencies(test_legacy GLU)
add_test(NAME legacy.egl COMMAND test_legacy)
add_test(NAME legacy.threads COMMAND test_legacy [threads])
add_test(NAME legacy.no_clip_distances COMMAND test_legacy "clip planes")
set_tests_properties(legacy.no_clip_distances PROPERTIES
  ENVIRONMENT MESA_EXTENSION_OVERRIDE=-GL_ARB_cull_distance)
foreach(kind core es)
  add_test(NAME legacy.converted_to_${kind} COMMAND test_legacy [converted])
  set_tests_properties(legacy.converted_to_${kind} PROPERTIES ENVIRONMENT GLUX_LEGACY_CONTEXT=${kind})
endforeach()
add_dependencies(threaded_tests test_legacy)

add_executable(test_legacy_static static/draws.cpp window.cpp)
target_link_libraries(test_legacy_static PRIVATE legacy_static test_libraries PkgConfig::egl)
add_test(NAME legacy.static COMMAND test_legacy_static)
