# One program before and after its port. Each is run as: PROGRAM OUT.png [--unlit] [--untrimmed] [--es]
find_package(PkgConfig REQUIRED)
pkg_check_modules(example_needs REQUIRED IMPORTED_TARGET egl opengl stb)

add_library(example_support STATIC scene.c stage.c)
target_link_libraries(example_support PUBLIC glu-ng::GLU PkgConfig::example_needs m)

foreach(name legacy ported)
  add_executable(example_${name} ${name}.c)
  target_link_libraries(example_${name} PRIVATE example_support)
  # The C++ flags bring the sanitizers' run times to a library that was built with them.
  set_target_properties(example_${name} PROPERTIES LINKER_LANGUAGE CXX)
endforeach()
target_sources(example_ported PRIVATE picking.c shader.c)
