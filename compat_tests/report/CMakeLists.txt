# glu-run --report, on a program of ours and on the examples.
if(NOT GLU_NG_LEGACY OR NOT GLU_NG_EXAMPLES)
  return()
endif()
find_package(GLUT REQUIRED)
find_package(Python3 REQUIRED)

add_executable(report_subject subject.c)
target_link_libraries(report_subject PRIVATE GLU GLUT::GLUT GL)
target_compile_options(report_subject PRIVATE -g -O0)
set_target_properties(report_subject PROPERTIES LINKER_LANGUAGE CXX)

add_test(NAME report COMMAND xvfb-run -a ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_report.py)
set_tests_properties(report PROPERTIES LABELS programs ENVIRONMENT
  "BUILD=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER};SUBJECT=$<TARGET_FILE:report_subject>")
