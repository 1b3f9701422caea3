# The libraries that the program links, found without pkg-config.
find_package(ZLIB REQUIRED)
find_package(CURL 7.66 REQUIRED)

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

import_library(jansson)
import_library(spng)
