# The shared and the static library, from one set of objects.
glu_ng_glob(library_sources src/*/*.cpp src/image/*/*.cpp src/nurbs/*/*.cpp)
add_library(glu_objects OBJECT ${library_sources} ${glad_dir}/src/gl.c)
glu_ng_unite(glu_objects)
target_include_directories(glu_objects PUBLIC include src)
target_include_directories(glu_objects SYSTEM PUBLIC ${glad_dir}/include)
target_compile_options(glu_objects PRIVATE -ffunction-sections -fdata-sections)
set_target_properties(glu_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  C_VISIBILITY_PRESET hidden
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)

add_library(GLU SHARED $<TARGET_OBJECTS:glu_objects>)
add_library(GLU_static STATIC $<TARGET_OBJECTS:glu_objects>)
foreach(library GLU GLU_static)
  add_library(glu-ng::${library} ALIAS ${library})
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE ${CMAKE_DL_LIBS})
endforeach()
# A project written only in C does not link the C++ run time by itself.
target_link_libraries(GLU_static INTERFACE stdc++ m)
target_link_options(GLU PRIVATE LINKER:--gc-sections)
set_target_properties(GLU_static PROPERTIES OUTPUT_NAME GLU)

if(WIN32)
  target_sources(GLU PRIVATE glu.def)
  set_target_properties(GLU PROPERTIES OUTPUT_NAME glu32 PREFIX "")
  target_link_options(GLU PRIVATE -static LINKER:--enable-stdcall-fixup)
  # GCC spills AVX registers as if Windows' stack were aligned for them (GCC bug 54412).
  target_compile_options(glu_objects PRIVATE -Wa,-muse-unaligned-vector-move)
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
  target_compile_options(glu_objects PRIVATE -fno-plt)
  # The file name carries the version of GLU, as Mesa's does, not that of this project.
  set_target_properties(GLU PROPERTIES
    SOVERSION 1 VERSION 1.3.1 LINK_DEPENDS ${PROJECT_BINARY_DIR}/glu.map)
endif()
