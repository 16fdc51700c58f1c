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

# A target's own needs.
glu_ng_glob(extras *.cmake)
foreach(extra ${extras})
  include(${extra})
endforeach()
