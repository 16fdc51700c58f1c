# The libraries of glu-compare.exe, under the names that their packages have on Linux. Without the
# sources that scripts/windows_libraries fetches, it makes no target.
set(GLU_NG_WINDOWS_LIBRARIES ${PROJECT_SOURCE_DIR}/build/windows-libraries CACHE PATH
    "What scripts/windows_libraries has fetched")
set(from ${GLU_NG_WINDOWS_LIBRARIES})
if(NOT EXISTS ${from})
  message(WARNING "glu-compare.exe is left out, for want of CLI11, fmt, nlohmann/json, libpng, "
                  "pugixml, zlib and zstd. Run scripts/windows_libraries, and configure again.")
  return()
endif()

file(GLOB zstd_sources ${from}/libzstd/lib/common/*.c ${from}/libzstd/lib/*compress/*.c)
file(GLOB png_sources ${from}/libpng1.6/png*.c)
list(FILTER png_sources EXCLUDE REGEX "pngtest[.]c$")
set(cxx_sources ${from}/fmtlib/src/format.cc ${from}/pugixml/src/pugixml.cpp)

add_library(windows_libraries STATIC ${zstd_sources} ${png_sources} ${cxx_sources})
target_include_directories(windows_libraries SYSTEM PUBLIC
  ${from}/include ${from}/fmtlib/include ${from}/libpng1.6 ${from}/libzstd/lib ${from}/pugixml/src)
target_link_libraries(windows_libraries PUBLIC z)

# All this is for a quick build: in three files, little optimised, and without forced inlining.
target_compile_options(windows_libraries PRIVATE -w -Og $<$<COMPILE_LANGUAGE:CXX>:-O0>)
target_compile_definitions(windows_libraries PRIVATE
  ZSTD_NO_INLINE ZSTD_NO_INTRINSICS ZSTD_DISABLE_ASM DYNAMIC_BMI2=0)
set_target_properties(windows_libraries PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(group zstd png cxx)
  set_source_files_properties(${${group}_sources} PROPERTIES UNITY_GROUP ${group})
endforeach()

foreach(name CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::zstd PNG::PNG
             pugixml::pugixml)
  add_library(${name} ALIAS windows_libraries)
endforeach()
