add_area_tests(images)

# Mesa's driver gives an old context only when the environment says so, for the whole process.
add_test(NAME images.es_2 COMMAND test_images_egl [es_2])
add_test(NAME images.gl_2_0 COMMAND test_images_egl [gl_2_0])
set_tests_properties(images.es_2 images.gl_2_0 PROPERTIES
  ENVIRONMENT "MESA_GLES_VERSION_OVERRIDE=2.0;MESA_GL_VERSION_OVERRIDE=2.0")
