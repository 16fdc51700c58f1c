# The toolchain of the web preset: that of the Emscripten on the PATH.
find_program(EM_CONFIG em-config)
if(NOT EM_CONFIG)
  message(FATAL_ERROR "The web build needs Emscripten 4 or later on the PATH; see docs/web.md")
endif()
execute_process(COMMAND ${EM_CONFIG} EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_root
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake)
if(EMSCRIPTEN_VERSION VERSION_LESS 4)
  message(FATAL_ERROR "The web build needs Emscripten 4 or later, not ${EMSCRIPTEN_VERSION}")
endif()
