# Each source here defines LLVMFuzzerTestOneInput. With GLU_NG_FUZZ (the "fuzz" preset) libFuzzer
# drives it; in every build, a test replays its seeds.
glu_ng_glob(targets *.cpp)
foreach(source ${targets})
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source})
  target_include_directories(fuzz_${name} PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(fuzz_${name} PRIVATE GLU_static)
  if(GLU_NG_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_replay)
  endif()
  glu_ng_glob(seeds seeds/${name}/*)
  add_test(NAME fuzz.${name} COMMAND fuzz_${name} ${seeds})
endforeach()

# The builders need a context, and the model checks what they hand to it.
list(GET glu_backends 0 backend)
target_link_libraries(fuzz_images PRIVATE glu_cases glu_spies test_libraries glu_${backend})
add_dependencies(fuzz_images GLU)

target_link_libraries(fuzz_tess PRIVATE glu_cases glu_spies glu_${backend})
target_link_libraries(fuzz_recording PRIVATE glu_compare_cases glu_spies glu_egl)
