# The library as others receive it. Each script says what it checks.
find_file(GLU_NG_REFERENCE_HEADER GL/glu.h PATHS /usr/include NO_DEFAULT_PATH REQUIRED
          DOC "Mesa's header, with which the tests compare ours")

foreach(check abi glu_run install packages fetch_content)
  add_test(NAME packaging.${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${check})
  set(environment
      SOURCE=${PROJECT_SOURCE_DIR} BUILD=${PROJECT_BINARY_DIR} CC=${CMAKE_C_COMPILER}
      CXX=${CMAKE_CXX_COMPILER} MESA_LIBRARY=${GLU_NG_REFERENCE} MESA_HEADER=${GLU_NG_REFERENCE_HEADER})
  set_tests_properties(packaging.${check} PROPERTIES ENVIRONMENT "${environment}" LABELS packaging)
endforeach()
# Both write the build's install manifest.
set_tests_properties(packaging.install packaging.packages PROPERTIES RESOURCE_LOCK manifest)
