if(NOT WIN32)
  add_subdirectory(run)
endif()

option(GLU_NG_COMPARE "Build glu-compare even without the tests; it needs EGL and more libraries" OFF)
if(NOT PROJECT_IS_TOP_LEVEL OR NOT (GLU_NG_COMPARE OR (BUILD_TESTING AND NOT CMAKE_CROSSCOMPILING)))
  return()
endif()

if(NOT glu_ng_sanitized)
  # More takes half as long again to compile, and gains the tools little.
  add_compile_options($<$<CONFIG:Release>:-O1>)
endif()

# The name of the folders that hold this system's own code.
set(system linux)
if(WIN32)
  set(system windows)
  add_compile_options($<$<CONFIG:Release>:-Og>)
  include(${PROJECT_SOURCE_DIR}/cmake/windows_libraries.cmake)
  if(NOT TARGET fmt::fmt)
    return()
  endif()
endif()

add_subdirectory(harness)
add_subdirectory(cases)
add_subdirectory(compare)
