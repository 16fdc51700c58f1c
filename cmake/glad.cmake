# Generates the GLAD 2 loader, whose functions bind on their first call.
find_program(GLAD_EXECUTABLE glad REQUIRED DOC "GLAD 2's generator (Debian: python3-glad)")
set(glad_dir ${PROJECT_BINARY_DIR}/glad)

if(${CMAKE_CURRENT_LIST_FILE} IS_NEWER_THAN ${glad_dir}/src/gl.c)
  execute_process(
    COMMAND ${GLAD_EXECUTABLE} --quiet --reproducible --api gl:compatibility=3.3 --extensions=
            --out-path ${glad_dir} c --on-demand
    COMMAND_ERROR_IS_FATAL ANY)
  # A program that links us statically may carry its own GLAD, so ours takes other symbols.
  foreach(file include/glad/gl.h src/gl.c)
    file(READ ${glad_dir}/${file} text)
    string(REGEX REPLACE "glad(_gl|Set)" "glung_glad\\1" text "${text}")
    file(WRITE ${glad_dir}/${file} "${text}")
  endforeach()
endif()
set_source_files_properties(${glad_dir}/src/gl.c PROPERTIES COMPILE_OPTIONS "-O1;-fno-sanitize=all")
