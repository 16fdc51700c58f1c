add_area_tests(images)

# Mesa's driver gives an old context only when the environment says so, for the whole process.
add_test(NAME images.es_2 COMMAND test_images_egl [es_2])
add_test(NAME images.gl_2_0 COMMAND test_images_egl [gl_2_0])
set_tests_properties(images.es_2 images.gl_2_0 PROPERTIES
  ENVIRONMENT "MESA_GLES_VERSION_OVERRIDE=2.0;MESA_GL_VERSION_OVERRIDE=2.0")

# The recorder leaves no GL error behind on ES 1. It cannot go into a sanitized program.
if(NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  add_test(NAME images.recorded_on_es_1
           COMMAND glu-compare record -o es_1.glurec -- $<TARGET_FILE:test_images_egl> "ES 1 *")
  set_tests_properties(images.recorded_on_es_1 PROPERTIES
    PASS_REGULAR_EXPRESSION "All tests passed.*saved 3 cases" SKIP_REGULAR_EXPRESSION "no ES 1")
endif()
