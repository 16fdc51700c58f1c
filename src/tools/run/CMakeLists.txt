# glu-run, and its folder of audit modules. The folder stands beside the library, in the build and
# installed, and has a module for each word size in which the machine runs programs.
set(modules ${PROJECT_BINARY_DIR}/glu-ng)
math(EXPR bits "8 * ${CMAKE_SIZEOF_VOID_P}")
set(sizes ${bits})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|i.86")
  set(sizes 32 64)
endif()

foreach(size ${sizes})
  add_library(glu_redirect_${size} MODULE redirect.c)
  set(flags -ffreestanding -fno-stack-protector -fno-sanitize=all)
  if(NOT size EQUAL bits)
    list(APPEND flags -m${size})
  endif()
  target_compile_options(glu_redirect_${size} PRIVATE ${flags})
  target_link_options(glu_redirect_${size} PRIVATE ${flags} -nostdlib LINKER:--no-undefined)
  set_target_properties(glu_redirect_${size} PROPERTIES
    PREFIX "" OUTPUT_NAME redirect LIBRARY_OUTPUT_DIRECTORY ${modules}/${size})
  install(TARGETS glu_redirect_${size} DESTINATION ${CMAKE_INSTALL_LIBDIR}/glu-ng/${size}
          COMPONENT tools)
endforeach()

# One path serves both sizes through $LIB, which each loader expands to its own system folder.
# Systems name those in three ways. A program may bring a loader of another kind, which says lib64.
function(link_loader_folders scheme for_32 for_64)
  foreach(size 32 64)
    foreach(folder ${for_${size}})
      set(link ${modules}/schemes/${scheme}/${folder})
      cmake_path(GET link PARENT_PATH parent)
      file(MAKE_DIRECTORY ${parent})
      file(RELATIVE_PATH target ${parent} ${modules}/${size})
      file(CREATE_LINK ${target} ${link} SYMBOLIC)
    endforeach()
  endforeach()
endfunction()
if(NOT sizes STREQUAL bits)
  link_loader_folders(debian "lib/i386-linux-gnu;lib32" "lib/x86_64-linux-gnu;lib64")
  link_loader_folders(fedora lib lib64)
  link_loader_folders(arch lib32 "lib;lib64")
  install(DIRECTORY ${modules}/schemes DESTINATION ${CMAKE_INSTALL_LIBDIR}/glu-ng COMPONENT tools)
endif()

configure_file(report.py ${modules}/report.py COPYONLY)
install(FILES report.py DESTINATION ${CMAKE_INSTALL_LIBDIR}/glu-ng COMPONENT tools)

# In the build, the other size's library is in another preset's folder.
set(libraries_from_program .)
set(other_libraries "linux-i386 release")
configure_file(glu-run.in ${PROJECT_BINARY_DIR}/glu-run @ONLY)

file(RELATIVE_PATH libraries_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set(other_libraries "lib/i386-linux-gnu lib/x86_64-linux-gnu lib32 lib64 lib")
configure_file(glu-run.in glu-run @ONLY)
install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/glu-run TYPE BIN COMPONENT tools)
install(FILES glu-run.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT tools)
