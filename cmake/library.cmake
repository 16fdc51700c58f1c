# What the code of both libraries is compiled with.
function(glu_ng_compile_as_library target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(${target} SYSTEM PRIVATE ${glad_dir}/include)
  target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
  if(GLU_NG_TSAN)
    target_compile_options(${target} PRIVATE -fsanitize=thread -O0 -g1 -UNDEBUG)
  endif()
  if(WIN32)
    # GCC spills AVX registers as if Windows' stack were aligned for them (GCC bug 54412).
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  elseif(NOT EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -fno-plt)
  endif()
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
endfunction()

function(glu_ng_offer_headers target)
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

# The shared and the static libGLU, from one set of objects.
glu_ng_glob(library_sources src/*/*.cpp src/image/*/*.cpp src/nurbs/*/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/legacy/[^/]*$")
add_library(glu_objects OBJECT ${library_sources} ${glad_dir}/src/gl.c)
glu_ng_unite(glu_objects "src/(image|nurbs/spline|nurbs|tess|gl/|glu/|glux)?")
glu_ng_compile_as_library(glu_objects)

add_library(GLU_static STATIC $<TARGET_OBJECTS:glu_objects>)
add_library(glu-ng::GLU_static ALIAS GLU_static)
glu_ng_offer_headers(GLU_static)
set_target_properties(GLU_static PROPERTIES OUTPUT_NAME GLU)
if(EMSCRIPTEN)
  # A page has no shared libraries.
  add_library(glu-ng::GLU ALIAS GLU_static)
  target_link_options(GLU_static INTERFACE
    -fwasm-exceptions -sDEFAULT_TO_CXX -sALLOW_MEMORY_GROWTH -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
  return()
endif()
# A project written only in C does not link the C++ run time by itself.
target_link_libraries(GLU_static PRIVATE ${CMAKE_DL_LIBS} INTERFACE $<$<NOT:$<LINK_LANGUAGE:CXX>>:stdc++> m)

add_library(GLU SHARED $<TARGET_OBJECTS:glu_objects>)
add_library(glu-ng::GLU ALIAS GLU)
glu_ng_offer_headers(GLU)
target_link_libraries(GLU PRIVATE ${CMAKE_DL_LIBS})
target_link_options(GLU PRIVATE LINKER:--gc-sections)

if(WIN32)
  target_sources(GLU PRIVATE glu.def)
  set_target_properties(GLU PROPERTIES OUTPUT_NAME glu32 PREFIX "")
  target_link_options(GLU PRIVATE -static LINKER:--enable-stdcall-fixup)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    add_dependencies(GLU GLU_static)
    add_custom_command(TARGET GLU POST_BUILD VERBATIM
      COMMAND ${CMAKE_COMMAND} -DDEF=${PROJECT_SOURCE_DIR}/glu.def -DNM=${CMAKE_NM}
              -DDLLTOOL=${CMAKE_DLLTOOL} -DARCHIVE=$<TARGET_FILE:GLU_static>
              -DOUTPUT=$<TARGET_LINKER_FILE:GLU> -P ${CMAKE_CURRENT_LIST_DIR}/import_library.cmake)
  endif()
else()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS glu.def)
  file(STRINGS glu.def exports REGEX "^glu")
  list(REMOVE_ITEM exports gluErrorUnicodeStringEXT)
  file(CONFIGURE OUTPUT glu.map CONTENT "{ global: @exports@; local: *; };\n" @ONLY)
  target_link_options(GLU PRIVATE
    LINKER:--version-script=${PROJECT_BINARY_DIR}/glu.map LINKER:-Bsymbolic-functions
    LINKER:-z,now)
  glu_ng_carry_cxx_runtime(GLU)
  # Before glibc 2.34, mutexes are in a library of their own.
  target_link_options(GLU PRIVATE -pthread)

  # Some plug-ins call GL but link only GLU. We name none of its symbols, hence --no-as-needed.
  find_library(GLU_NG_OPENGL NAMES OpenGL libOpenGL.so.0 DOC "The GL that the library links")
  if(GLU_NG_LINK_GL AND GLU_NG_OPENGL)
    target_link_libraries(GLU PRIVATE -Wl,--push-state,--no-as-needed ${GLU_NG_OPENGL} -Wl,--pop-state)
    set(pkg_config_gl opengl)
  endif()
  # The file name carries the version of GLU, as Mesa's does, not that of this project.
  set_target_properties(GLU PROPERTIES
    SOVERSION 1 VERSION 1.3.1 LINK_DEPENDS ${PROJECT_BINARY_DIR}/glu.map)
endif()
