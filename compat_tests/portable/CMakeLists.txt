# The programs with which `check` compares builds for other systems with the native one.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(mock_gl SHARED mock_gl.cpp)
add_executable(portable_digest digest.cpp)
target_include_directories(portable_digest PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(portable_digest PRIVATE GLU mock_gl)

if(WIN32)
  # The mock has a folder of its own, or it would stand in for GL under every program.
  set_target_properties(mock_gl PROPERTIES OUTPUT_NAME opengl32 PREFIX "")
  set_target_properties(mock_gl portable_digest PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/mock)
  target_link_options(mock_gl PRIVATE -static LINKER:--kill-at,--exclude-libs,ALL)
  target_link_options(portable_digest PRIVATE -static)

  # A second copy of the mock stands for ANGLE.
  add_library(mock_angle SHARED mock_gl.cpp)
  add_executable(portable_contexts contexts.cpp)
  target_link_libraries(portable_contexts PRIVATE -static GLU mock_gl)
  target_link_options(mock_angle PRIVATE -static LINKER:--kill-at,--exclude-libs,ALL)
  set_target_properties(mock_angle PROPERTIES OUTPUT_NAME GLESv2)
  set_target_properties(mock_angle portable_contexts PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/mock)

  if(TARGET glu-compare)
    add_library(faulty_glu32 SHARED faulty_glu32.cpp)
    target_link_libraries(faulty_glu32 PRIVATE -static opengl32)
    set_target_properties(faulty_glu32 PROPERTIES PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/mock)
  endif()

  add_executable(portable_draw draw.cpp)
  target_link_libraries(portable_draw PRIVATE -static glu32 opengl32)
  if(GLU_NG_LEGACY)
    add_executable(portable_draw_core draw.cpp)
    target_compile_definitions(portable_draw_core PRIVATE ON_CORE)
    target_link_libraries(portable_draw_core PRIVATE -static legacy glu32 opengl32)
  endif()
elseif(NOT CMAKE_CROSSCOMPILING)
  add_executable(portable_draw draw.cpp)
  target_link_libraries(portable_draw PRIVATE GLU glu_egl)
endif()
