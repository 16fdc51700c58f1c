if(CMAKE_CROSSCOMPILING)
  add_subdirectory(portable)
  return()
endif()

find_package(Catch2 REQUIRED)
find_package(Threads REQUIRED)
find_file(GLU_NG_REFERENCE libGLU.so.1 PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib
          PATHS /usr NO_DEFAULT_PATH REQUIRED DOC "Mesa's GLU, with which the tests compare ours")
find_file(GLU_NG_FONT DejaVuSerif.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-serif-fonts TTF REQUIRED
          DOC "A TrueType font, whose glyphs are tessellated")

# Tests take longer to optimise than to run. The benchmark asks for more again.
if(NOT glu_ng_sanitized)
  add_compile_options(-Og)
endif()

add_subdirectory(support)
add_custom_target(threaded_tests)

# Makes test_<area>_<back end> from the sources in the current folder. Tests call either library
# by path, and may also call ours, or its internals, directly.
function(add_area_tests area)
  glu_ng_glob(sources *.cpp)
  add_library(tests_${area} OBJECT ${sources})
  glu_ng_unite(tests_${area})
  target_link_libraries(tests_${area} PUBLIC test_support glu_cases GLU_static ${ARGN})
  foreach(backend ${glu_backends})
    set(program test_${area}_${backend})
    add_executable(${program})
    target_link_libraries(${program} PRIVATE
      tests_${area} test_support glu_spies glu_${backend} Catch2::Catch2WithMain)
    add_dependencies(${program} GLU)
    add_test(NAME ${area}.${backend} COMMAND ${program})
  endforeach()
  list(GET glu_backends 0 backend)
  add_test(NAME ${area}.baseline COMMAND test_${area}_${backend})
  set_tests_properties(${area}.baseline PROPERTIES ENVIRONMENT GLU_NG_SIMD=baseline)
  add_test(NAME ${area}.threads COMMAND test_${area}_${backend} [threads])
  add_dependencies(threaded_tests test_${area}_${backend})
endfunction()

glu_ng_glob(folders */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
list(FILTER folders EXCLUDE REGEX "/support$")
if(glu_ng_sanitized)
  list(FILTER folders EXCLUDE REGEX "/(benchmark|cad)$")
endif()
foreach(folder ${folders})
  add_subdirectory(${folder})
endforeach()
