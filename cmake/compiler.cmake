# The language, arithmetic and warnings of all our code.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# Every operation rounds once, to its own type, so that all CPUs give Mesa's x86-64 bits.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "i.86|x86|AMD64" AND CMAKE_SIZEOF_VOID_P EQUAL 4 AND NOT EMSCRIPTEN)
  # Old 32-bit programs align the stack to 4 bytes, and SSE needs 16.
  add_compile_options(-msse2 -mfpmath=sse -mstackrealign)
endif()
if(EMSCRIPTEN)
  add_compile_options(-msimd128 $<$<COMPILE_LANGUAGE:CXX>:-fwasm-exceptions>)
endif()
if(CMAKE_CXX_BYTE_ORDER STREQUAL BIG_ENDIAN)
  message(FATAL_ERROR "glu-ng does not support big-endian machines")
endif()

# What is loaded into other people's programs carries its own C++ run time, since theirs may be
# older or newer than the one that we build with. libgcc_s stays shared: a callback's exception
# needs one unwinder all the way. A sanitizer has to see the run time, so there it stays shared too.
string(REGEX MATCH "-fsanitize" glu_ng_sanitized "${CMAKE_CXX_FLAGS}")
if(GLU_NG_TSAN)
  add_link_options(-fsanitize=thread)
endif()
function(glu_ng_carry_cxx_runtime target)
  if(NOT glu_ng_sanitized AND NOT GLU_NG_TSAN)
    target_link_options(${target} PRIVATE -static-libstdc++)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/base/runtime/unload.cpp)
  endif()
endfunction()

# No vector crosses a call that is not inlined, so the notes on their ABI do not apply.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-psabi
                    $<$<COMPILE_LANGUAGE:CXX>:-Wold-style-cast>)
if(EMSCRIPTEN)
  # Its Clang objects to the copies of structured bindings that older ones need in a lambda.
  add_compile_options(-Wno-shadow)
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${GLU_NG_WERROR})

# Sources are found by folder, so that a new file needs no edit to the build.
macro(glu_ng_glob variable)
  file(GLOB ${variable} CONFIGURE_DEPENDS ${ARGN})
endmacro()

# With GLU_NG_UNITY, the target's C++ sources are compiled and linted as one file or, given a
# pattern, those whose paths match it alike. The standard headers are then read far less often.
function(glu_ng_unite target)
  set(pattern ${ARGN} "^[a-z_]+")
  list(GET pattern 0 pattern)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GLU_NG_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "[.]cpp$")
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
    if(path MATCHES ${pattern})
      string(MAKE_C_IDENTIFIER ${CMAKE_MATCH_0} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
