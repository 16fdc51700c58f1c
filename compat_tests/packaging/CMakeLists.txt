# The library as others receive it. Each script says what it checks.
find_file(GLU_NG_REFERENCE_HEADER GL/glu.h PATHS /usr/include NO_DEFAULT_PATH REQUIRED
          DOC "Mesa's header, with which the tests compare ours")

foreach(check abi glu_run install fetch_content hosts apt_lock)
  add_test(NAME packaging.${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${check})
  set(environment
      SOURCE=${PROJECT_SOURCE_DIR} BUILD=${PROJECT_BINARY_DIR} CC=${CMAKE_C_COMPILER}
      CXX=${CMAKE_CXX_COMPILER} MESA_LIBRARY=${GLU_NG_REFERENCE} MESA_HEADER=${GLU_NG_REFERENCE_HEADER})
  set_tests_properties(packaging.${check} PROPERTIES ENVIRONMENT "${environment}" LABELS packaging)
endforeach()

find_program(GLU_NG_GAMBAS gbs3)
add_test(NAME packaging.gambas COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/gambas)
set_tests_properties(packaging.gambas PROPERTIES ENVIRONMENT "${environment}" LABELS packaging)
if(NOT GLU_NG_GAMBAS)
  set_tests_properties(packaging.gambas PROPERTIES DISABLED ON)
endif()

# This puts the scripts' programs where the linter finds them.
glu_ng_glob(sources guests/*.c guests/*.cpp)
if(NOT osmesa IN_LIST glu_backends)
  list(FILTER sources EXCLUDE REGEX osmesa)
endif()
add_library(packaging_guests OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(packaging_guests PRIVATE ${PROJECT_SOURCE_DIR}/include)
