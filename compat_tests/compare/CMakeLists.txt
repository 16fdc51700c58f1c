# glu-compare, driven as users drive it.
find_package(Python3 REQUIRED)

set(parts run record format programs)
# A sanitizer makes these slow, and changes the memory that they measure.
if(NOT glu_ng_sanitized)
  add_subdirectory(mutants)
  list(APPEND parts verdicts)
endif()

add_library(faulty_glu MODULE faulty_glu.cpp)
add_library(partial_glu MODULE partial_glu.cpp)
add_executable(compare_subject subject.cpp)
foreach(target faulty_glu partial_glu compare_subject)
  # These stand for other people's code, which has no sanitizer.
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
  target_link_options(${target} PRIVATE -fno-sanitize=all)
  target_include_directories(${target} PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
endforeach()
target_compile_definitions(faulty_glu PRIVATE MESA_LIBRARY="${GLU_NG_REFERENCE}")
target_link_options(faulty_glu PRIVATE LINKER:--no-as-needed)
target_link_libraries(faulty_glu PRIVATE ${GLU_NG_REFERENCE} PkgConfig::egl ${CMAKE_DL_LIBS})
target_link_libraries(compare_subject PRIVATE ${GLU_NG_REFERENCE} PkgConfig::egl Threads::Threads)

foreach(part ${parts})
  add_test(NAME compare.${part} COMMAND Python3::Interpreter -B -m unittest test_${part}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(compare.${part} PROPERTIES
    ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR};MESA=${GLU_NG_REFERENCE}")
endforeach()
set_tests_properties(compare.programs PROPERTIES LABELS programs)
