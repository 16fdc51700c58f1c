# glu_harness serves any GLU, given by path. A program adds one of glu_backends, which brings GL.
file(STRINGS ${PROJECT_SOURCE_DIR}/glu.def exports REGEX "^glu[A-Z]")
list(REMOVE_ITEM exports gluErrorUnicodeStringEXT)
list(TRANSFORM exports REPLACE ".+" "GLU_ENTRY_POINT(\\0)")
list(JOIN exports "\n" entry_points)
file(CONFIGURE OUTPUT entry_points.inc CONTENT "@entry_points@\n" @ONLY)

glu_ng_glob(sources *.cpp ${system}/*.cpp)
add_library(glu_harness STATIC ${sources})
glu_ng_unite(glu_harness "windows|harness")
set_target_properties(glu_harness PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(glu_harness PUBLIC
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(glu_harness PUBLIC ${CMAKE_DL_LIBS})

if(WIN32)
  add_library(glu_wgl STATIC backends/wgl.cpp)
  target_link_libraries(glu_wgl PUBLIC glu_harness opengl32)
  # The loader finds the spies among the program's exports.
  target_link_options(glu_wgl INTERFACE LINKER:--export-all-symbols,--exclude-libs,ALL)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(egl REQUIRED IMPORTED_TARGET GLOBAL egl opengl)
# Mesa dropped OSMesa in 25.1.
pkg_check_modules(osmesa IMPORTED_TARGET GLOBAL osmesa)

set(backends)
foreach(backend osmesa egl)
  if(${backend}_FOUND)
    add_library(glu_${backend} STATIC backends/${backend}.cpp)
    target_link_libraries(glu_${backend} PUBLIC glu_harness PkgConfig::${backend})
    list(APPEND backends ${backend})
  endif()
endforeach()
set(glu_backends ${backends} CACHE INTERNAL "Off-screen back ends, the preferred one first")
