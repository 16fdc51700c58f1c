# The language, arithmetic and warnings of all our code.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# Every operation rounds once, to its own type, so that all CPUs give Mesa's x86-64 bits.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "i.86|x86|AMD64" AND CMAKE_SIZEOF_VOID_P EQUAL 4)
  add_compile_options(-msse2 -mfpmath=sse)
endif()

# No vector crosses a call that is not inlined, so the notes on their ABI do not apply.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-psabi
                    $<$<COMPILE_LANGUAGE:CXX>:-Wold-style-cast>)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${GLU_NG_WERROR})

# Sources are found by folder, so that a new file needs no edit to the build.
macro(glu_ng_glob variable)
  file(GLOB ${variable} CONFIGURE_DEPENDS ${ARGN})
endmacro()

# With GLU_NG_UNITY, the target's C++ sources whose paths match the pattern alike, by default those
# of one folder, are compiled and linted as one file. The standard headers are then read far less.
function(glu_ng_unite target)
  set(pattern ${ARGN} ".*/")
  list(GET pattern 0 pattern)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GLU_NG_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "[.]cpp$")
  foreach(source ${sources})
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
    if(path MATCHES ${pattern})
      string(MAKE_C_IDENTIFIER ${CMAKE_MATCH_0} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
