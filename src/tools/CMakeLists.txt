add_subdirectory(run)

option(GLU_NG_COMPARE "Build glu-compare even without the tests; it needs EGL and more libraries" OFF)
if(PROJECT_IS_TOP_LEVEL AND (GLU_NG_COMPARE OR (BUILD_TESTING AND NOT CMAKE_CROSSCOMPILING)))
  if(NOT glu_ng_sanitized)
    # More takes half as long again to compile, and gains the tools little.
    add_compile_options($<$<CONFIG:Release>:-O1>)
  endif()
  add_subdirectory(harness)
  add_subdirectory(cases)
  add_subdirectory(compare)
endif()
