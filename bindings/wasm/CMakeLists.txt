# The WebAssembly module: the core, the renderer and the built-in recipes. scripts/wasm builds it.
set(tools "${PROJECT_SOURCE_DIR}/tools")

# A native build has this target too, unbuilt, so that clang-tidy knows how to read its files.
file(GLOB bridge_sources CONFIGURE_DEPENDS c/*.c)
add_library(farwold_bridge OBJECT EXCLUDE_FROM_ALL ${bridge_sources})
farwold_configure(farwold_bridge)
target_include_directories(farwold_bridge PUBLIC "${tools}")
target_link_libraries(farwold_bridge PRIVATE farwold)
if(NOT FARWOLD_WASM)
  return()
endif()

include("${tools}/common/embed.cmake")
embed(BUILTIN_RECIPES "recipes/*@*.json")
file(GLOB_RECURSE render_sources CONFIGURE_DEPENDS "${tools}/render/*.c")
# The studio's exporter links these too.
add_library(farwold_wasm_tools OBJECT ${render_sources} BUILTIN_RECIPES.c)
farwold_configure(farwold_wasm_tools)
target_include_directories(farwold_wasm_tools PUBLIC "${tools}")
# Without long double, printf complains of it on stderr, and the module would import a file system.
target_link_libraries(farwold_wasm_tools PUBLIC farwold c-printscan-long-double)
# The module's only text is the numbers on a graph. Names 0 and 13 are the font's notice and licence.
include("${tools}/render/font.cmake")
set(digits "${CMAKE_CURRENT_BINARY_DIR}/digits.ttf")
execute_process(RESULT_VARIABLE failure COMMAND hb-subset "${FARWOLD_FONT}" --text=0123456789.+-e
                --no-hinting --layout-features= --name-IDs=0,13 "--output-file=${digits}")
if(failure)
  message(FATAL_ERROR "hb-subset, of libharfbuzz-bin, failed: ${failure}")
endif()
add_font(farwold_wasm_tools "${digits}")

add_executable(farwold_wasm)
target_link_libraries(farwold_wasm PRIVATE farwold_wasm_tools farwold_bridge)
set_target_properties(farwold_wasm PROPERTIES OUTPUT_NAME farwold SUFFIX .wasm)

farwold_public_functions(exports)
list(APPEND exports malloc free render_globe_reach render_map_destroy
     tileset_create tileset_set_image tileset_destroy)
list(TRANSFORM exports PREPEND "LINKER:--export=")
math(EXPR stack_bytes "1 << 20")
math(EXPR most_bytes "2048 << 20")
# With the stack first in memory, overflowing it traps and corrupts nothing.
target_link_options(farwold_wasm PRIVATE ${exports} -nostartfiles
  "LINKER:--no-entry,--strip-debug,--stack-first,-z,stack-size=${stack_bytes},--max-memory=${most_bytes}")
