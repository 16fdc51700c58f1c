# libglux-legacy, shared and static. It takes what it shares with libGLU from the static libGLU.
find_package(Python3 REQUIRED)
get_filename_component(glad_prefix ${GLAD_EXECUTABLE}/../.. ABSOLUTE)
file(GLOB glad_folders ${glad_prefix}/lib/python3*/*-packages/glad/files)
find_file(GLU_NG_GL_REGISTRY gl.xml HINTS ${glad_folders} PATHS /usr/share/khronos-api
          NO_CMAKE_FIND_ROOT_PATH REQUIRED DOC "Khronos' registry of GL, which comes with GLAD")

glu_ng_glob(handlers calls/*.cpp)
glu_ng_glob(sources *.cpp calls/*.cpp draw/*.cpp platform/*.cpp)
set(generated driver.inc handlers.inc exports.inc enumerators.inc names.inc)
add_custom_command(OUTPUT generated.stamp BYPRODUCTS ${generated} VERBATIM
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate.py ${GLU_NG_GL_REGISTRY} .
  COMMAND ${CMAKE_COMMAND} -E touch generated.stamp
  DEPENDS generate.py ${handlers} ${GLU_NG_GL_REGISTRY})
add_custom_target(legacy_generated DEPENDS generated.stamp)

add_library(legacy_objects OBJECT ${sources})
add_dependencies(legacy_objects legacy_generated)
glu_ng_unite(legacy_objects "src/legacy/(calls)?")
glu_ng_compile_as_library(legacy_objects)
target_include_directories(legacy_objects PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
# These are 2,000 small functions, which optimising does little for and takes long over.
set_source_files_properties(exports.cpp PROPERTIES COMPILE_OPTIONS "-O1;-fno-sanitize=all;-g0")

function(add_legacy_library library kind)
  add_library(${library} ${kind} $<TARGET_OBJECTS:legacy_objects>)
  add_library(glu-ng::${library} ALIAS ${library})
  glu_ng_offer_headers(${library})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME glux-legacy
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

add_legacy_library(legacy_static STATIC)
target_link_libraries(legacy_static PUBLIC GLU_static)
if(EMSCRIPTEN)
  add_library(glu-ng::legacy ALIAS legacy_static)
  return()
endif()

add_legacy_library(legacy SHARED)
target_link_libraries(legacy PRIVATE GLU_static)
target_link_options(legacy PRIVATE LINKER:--gc-sections)
if(WIN32)
  # GLU looks its functions up by their plain names, also on 32-bit x86.
  target_link_options(legacy PRIVATE -static LINKER:--add-stdcall-alias)
else()
  # GLU finds GL's functions by name, also those in the program itself.
  target_link_options(legacy_static INTERFACE "LINKER:--export-dynamic-symbol=gl[A-Z]*")
  target_sources(legacy PRIVATE shared_only/dlsym.cpp)
  glu_ng_compile_as_library(legacy)
  target_include_directories(legacy PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(legacy legacy_generated)
  # dlsym() ends in a tail call, in every kind of build.
  set_source_files_properties(shared_only/dlsym.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
  glu_ng_carry_cxx_runtime(legacy)
  target_link_options(legacy PRIVATE -pthread LINKER:-Bsymbolic-functions,--exclude-libs,ALL,-z,nodelete
                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(legacy PROPERTIES SOVERSION 1 VERSION ${PROJECT_VERSION})
endif()
