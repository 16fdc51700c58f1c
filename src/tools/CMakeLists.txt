add_subdirectory(run)

option(GLU_NG_COMPARE "Build glu-compare even without the tests; it needs EGL and more libraries" OFF)
if(PROJECT_IS_TOP_LEVEL AND (BUILD_TESTING OR GLU_NG_COMPARE))
  add_subdirectory(harness)
  add_subdirectory(cases)
  add_subdirectory(compare)
endif()
