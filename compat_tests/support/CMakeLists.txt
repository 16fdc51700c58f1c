add_library(test_libraries STATIC libraries.cpp)
target_include_directories(test_libraries PUBLIC ..)
target_link_libraries(test_libraries PUBLIC glu_harness)
target_compile_definitions(test_libraries PRIVATE
  OUR_LIBRARY="$<TARGET_FILE:GLU>" MESA_LIBRARY="${GLU_NG_REFERENCE}")

add_library(test_support OBJECT allocation.cpp)
target_link_libraries(test_support PUBLIC test_libraries Catch2::Catch2 Threads::Threads)
if(glu_ng_sanitized OR GLU_NG_TSAN)
  target_compile_definitions(test_support PRIVATE SANITIZED)
endif()

add_library(fuzz_replay STATIC fuzz_replay.cpp)
