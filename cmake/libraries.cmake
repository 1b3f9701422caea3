# The libraries that the program links, found without pkg-config.

# Defines NAME::NAME, from an installed NAME.h and its library.
function(import_library name)
  string(TOUPPER ${name} upper)
  find_path(${upper}_INCLUDE_DIR ${name}.h REQUIRED)
  find_library(${upper}_LIBRARY ${name} REQUIRED)
  add_library(${name}::${name} UNKNOWN IMPORTED)
  set_target_properties(${name}::${name} PROPERTIES
    IMPORTED_LOCATION "${${upper}_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${${upper}_INCLUDE_DIR}")
endfunction()

if(FARWOLD_WASM)
  include("${CMAKE_CURRENT_LIST_DIR}/wasm_libraries.cmake")
else()
  find_package(ZLIB REQUIRED)
  find_package(CURL 7.70 REQUIRED)
  # For Tiled's files. conda-forge and MSYS2 have both for Windows.
  import_library(expat)
  import_library(zstd)
endif()

# Not every package manager has these two for Windows, so each may be given as its source.
set(FARWOLD_JANSSON_SOURCE "" CACHE PATH "The folder of jansson's source, if it is not installed")
if(FARWOLD_JANSSON_SOURCE)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(JANSSON_BUILD_DOCS OFF)
  set(JANSSON_WITHOUT_TESTS ON)
  add_subdirectory("${FARWOLD_JANSSON_SOURCE}" jansson EXCLUDE_FROM_ALL)
  target_include_directories(jansson SYSTEM INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/jansson/include>")
  if(MINGW)
    # It calls Microsoft's old printf, which would round the last digit of a number otherwise.
    set(printf "${PROJECT_BINARY_DIR}/jansson/printf.h")
    file(GENERATE OUTPUT "${printf}" CONTENT "#include <stdio.h>\n#define _snprintf __mingw_snprintf\n")
    target_compile_options(jansson PRIVATE -include "${printf}")
    target_compile_definitions(jansson PRIVATE __USE_MINGW_ANSI_STDIO=1)
  endif()
  add_library(jansson::jansson ALIAS jansson)
else()
  import_library(jansson)
endif()

set(FARWOLD_SPNG_SOURCE "" CACHE PATH "The folder of libspng's source, if it is not installed")
if(FARWOLD_SPNG_SOURCE)
  add_library(spng STATIC "${FARWOLD_SPNG_SOURCE}/spng/spng.c")
  target_compile_definitions(spng PUBLIC SPNG_STATIC)
  target_include_directories(spng SYSTEM PUBLIC "${FARWOLD_SPNG_SOURCE}/spng")
  target_link_libraries(spng PRIVATE ZLIB::ZLIB)
  if(FARWOLD_WASM)
    target_compile_definitions(spng PRIVATE SPNG_DISABLE_OPT)
  endif()
  add_library(spng::spng ALIAS spng)
else()
  import_library(spng)
endif()
