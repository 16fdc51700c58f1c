if(WIN32)
  find_file(GLU_NG_GL_HEADER GL/gl.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH
            REQUIRED)
  set(backend glu_wgl)
else()
  find_package(CLI11 REQUIRED)
  find_package(fmt REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(PkgConfig REQUIRED)
  find_package(PNG REQUIRED)
  find_package(pugixml REQUIRED)
  pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
  find_file(GLU_NG_GL_HEADER GL/gl.h HINTS ${egl_INCLUDE_DIRS} REQUIRED)
  set(backend glu_egl)
  add_subdirectory(recorder)
endif()

# All that handles a case from a file is apart, for the fuzzer.
glu_ng_glob(sources format/*.cpp explain/*.cpp)
add_library(glu_compare_cases STATIC ${sources})
glu_ng_unite(glu_compare_cases "compare")
target_link_libraries(glu_compare_cases PUBLIC glu_cases PkgConfig::zstd fmt::fmt)
target_include_directories(glu_compare_cases PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

glu_ng_glob(sources *.cpp commands/*.cpp report/*.cpp worker/*.cpp system/${system}/*.cpp)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/commands/(program|record)[.]cpp$")
endif()
add_executable(glu-compare ${sources})
glu_ng_unite(glu-compare "windows|compare")
target_link_libraries(glu-compare PRIVATE
  glu_compare_cases glu_spies ${backend} CLI11::CLI11 nlohmann_json::nlohmann_json PNG::PNG
  pugixml::pugixml)
set_target_properties(glu-compare PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
  # One file to copy, with the stack that a library has on Linux.
  target_link_options(glu-compare PRIVATE -static LINKER:--stack,8388608)
else()
  add_dependencies(glu-compare glu_recorder)
endif()
install(TARGETS glu-compare COMPONENT tools)
install(FILES glu-compare.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT tools)

# Optimising these buys nothing, and doubles the time that they take to compile.
set_source_files_properties(main.cpp report/json.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS GLU_NG_VERSION="${PROJECT_VERSION}")
file(RELATIVE_PATH recorder_folder
     ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/glu-compare)
set_property(SOURCE commands/program.cpp PROPERTY COMPILE_DEFINITIONS
             RECORDER_NAME="libglu_recorder.so" INSTALLED_RECORDER_FOLDER="${recorder_folder}")

# The names under which reports show enums. Below 0x500, GL's values have several meanings each.
set(definition "^#define (GLU?_[A-Z0-9_]+)[ \t]+(0x(0[5-9A-F]|[1-9A-F].)..|100...)([ \t].*)?$")
file(STRINGS ${PROJECT_SOURCE_DIR}/include/GL/glu.h glu_names REGEX ${definition})
file(STRINGS ${GLU_NG_GL_HEADER} gl_names REGEX ${definition})
if(WIN32)
  # There gl.h stops at GL 1.1, and glext.h begins with the next versions.
  string(REPLACE /gl.h /glext.h later_header ${GLU_NG_GL_HEADER})
  file(STRINGS ${later_header} later_names REGEX ${definition} LIMIT_COUNT 300)
endif()
set(names ${glu_names} ${gl_names} ${later_names})
list(TRANSFORM names REPLACE ${definition} "{\\2, \"\\1\"},")
list(JOIN names "\n" names)
file(CONFIGURE OUTPUT enum_names.inc CONTENT "@names@\n" @ONLY)
