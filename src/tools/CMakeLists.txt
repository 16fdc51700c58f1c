add_subdirectory(run)

option(GLU_NG_COMPARE "Build glu-compare even without the tests; it needs EGL and more libraries" OFF)
if(PROJECT_IS_TOP_LEVEL AND (GLU_NG_COMPARE OR (BUILD_TESTING AND NOT CMAKE_CROSSCOMPILING)))
  add_subdirectory(harness)
  add_subdirectory(cases)
  add_subdirectory(compare)
endif()
