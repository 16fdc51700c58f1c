# The library that `glu-compare record` preloads. It goes into other people's programs, so it takes
# no sanitizer, and of the cases and the GL loader only what it uses.
glu_ng_glob(sources *.cpp)
set(borrowed images/job.cpp images/pixels.cpp images/store.cpp nurbs/model.cpp nurbs/spline.cpp)
list(TRANSFORM borrowed PREPEND ../../cases/)
add_library(glu_recorder MODULE ${sources} ${borrowed} ${PROJECT_SOURCE_DIR}/src/gl/loader.cpp
  ${PROJECT_SOURCE_DIR}/src/gl/version.cpp)
glu_ng_unite(glu_recorder "cases|recorder/(nurbs|tess)?")
target_include_directories(glu_recorder PRIVATE $<TARGET_PROPERTY:glu_harness,INCLUDE_DIRECTORIES>)
target_include_directories(glu_recorder SYSTEM PRIVATE ${glad_dir}/include)
target_compile_options(glu_recorder PRIVATE -fno-sanitize=all -ffunction-sections -fdata-sections)
# dlsym() ends in a tail call, in every kind of build.
set_source_files_properties(binding.cpp PROPERTIES COMPILE_OPTIONS -O2)
target_link_options(glu_recorder PRIVATE
  -fno-sanitize=all LINKER:--gc-sections,--no-undefined,-Bsymbolic-functions
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
glu_ng_carry_cxx_runtime(glu_recorder)
target_link_libraries(glu_recorder PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(glu_recorder PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS glu_recorder DESTINATION ${CMAKE_INSTALL_LIBDIR}/glu-compare COMPONENT tools)
