# `farwold export` for WASI, which the studio runs in a worker. scripts/studio builds it.
set(tools "${PROJECT_SOURCE_DIR}/tools")
set(FARWOLD_WASM_SOURCES "" CACHE PATH "The folder that scripts/sources.py filled, for the exporter")

# A native build has this target too, unbuilt, so that clang-tidy knows how to read its files.
add_library(farwold_wasi OBJECT EXCLUDE_FROM_ALL batches.c main.c paths.c process.c)
farwold_configure(farwold_wasi)
target_include_directories(farwold_wasi PUBLIC "${tools}")
target_compile_definitions(farwold_wasi PUBLIC _GNU_SOURCE)
target_link_libraries(farwold_wasi PRIVATE farwold)
if(NOT FARWOLD_WASM_SOURCES)
  return()
endif()

# With it, clang 14 takes errno to be thread-local, which it is not in the C library.
add_compile_options(-mno-bulk-memory)
include("${PROJECT_SOURCE_DIR}/cmake/libraries.cmake")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${tools}/export/*.c" "${tools}/cli/export/*.c")
foreach(name IN ITEMS
    cli/backup cli/command cli/command_export cli/edits_file cli/extensions
    cli/feature_text cli/inputs
    cli/json_output cli/load cli/number_input cli/options cli/output_file cli/places cli/png_input
    cli/recipe_text cli/region cli/ring_framing cli/tiled/art cli/tiled/document cli/tiled/gaps
    common/message common/progress platform/files platform/posix/files platform/posix/text
    prompt/text)
  list(APPEND sources "${tools}/${name}.c")
endforeach()
add_executable(farwold_exporter EXCLUDE_FROM_ALL ${sources})
farwold_configure(farwold_exporter)
target_compile_options(farwold_exporter PRIVATE -include "${CMAKE_CURRENT_SOURCE_DIR}/posix.h")
target_link_libraries(farwold_exporter PRIVATE
  farwold_wasi farwold_wasm_tools jansson::jansson spng::spng expat::expat ZLIB::ZLIB)
set_target_properties(farwold_exporter PROPERTIES
  OUTPUT_NAME exporter SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
math(EXPR stack_bytes "8 << 20")
math(EXPR most_bytes "2048 << 20")
target_link_options(farwold_exporter PRIVATE
  "LINKER:--strip-all,--stack-first,-z,stack-size=${stack_bytes},--max-memory=${most_bytes}")
