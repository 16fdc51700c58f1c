# Script: writes the import library for 32-bit Windows. Programs there refer to gluSphere@20,
# while the DLL exports gluSphere, so glu.def's names are decorated as the objects have them.
file(STRINGS ${DEF} names REGEX "^glu")
execute_process(COMMAND ${NM} ${ARCHIVE} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)

set(text "LIBRARY glu32.dll\nEXPORTS\n")
foreach(name ${names})
  string(REGEX MATCH " T _(${name}(@[0-9]+)?)\n" found "${symbols}")
  string(APPEND text "${CMAKE_MATCH_1}\n")
endforeach()
file(WRITE ${OUTPUT}.def "${text}")
execute_process(COMMAND ${DLLTOOL} --kill-at --input-def ${OUTPUT}.def --output-lib ${OUTPUT}
                COMMAND_ERROR_IS_FATAL ANY)
