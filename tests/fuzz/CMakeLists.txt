# The reader has no public API, so this sees inside the core.
add_library(json_peer STATIC json_peer.c)
farwold_configure(json_peer)
target_include_directories(json_peer PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(json_peer PUBLIC farwold jansson::jansson m)

add_executable(test_json_peer test_json_peer.c)
farwold_configure(test_json_peer)
target_link_libraries(test_json_peer PRIVATE json_peer test_support)
add_test(NAME test_json_peer COMMAND test_json_peer)

# Nor have the bounds.
add_executable(test_bounds test_bounds.c)
farwold_configure(test_bounds)
target_include_directories(test_bounds PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(test_bounds PRIVATE test_support)
add_test(NAME test_bounds COMMAND test_bounds WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

# add_fuzzer(NAME SOURCE...). These link only in the build that scripts/instrumented makes.
function(add_fuzzer name)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL fuzz_${name}.c target.c ${ARGN})
  farwold_configure(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE json_peer -fsanitize=fuzzer)
endfunction()

add_fuzzer(json)
add_fuzzer(edits)
target_link_libraries(fuzz_edits PRIVATE ZLIB::ZLIB)
add_fuzzer(expression exercise.c)
add_fuzzer(recipe exercise.c mutator.c)
target_include_directories(fuzz_recipe PRIVATE "${PROJECT_SOURCE_DIR}/src")
add_fuzzer(reply mutator.c)
# As an archive, so that the linker takes only what a fuzzer needs.
add_library(program_parts STATIC EXCLUDE_FROM_ALL
  "$<FILTER:$<TARGET_OBJECTS:farwold_cli>,EXCLUDE,/main\\.c>")
set_target_properties(program_parts PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(program_parts PUBLIC farwold_export spng::spng expat::expat zstd::zstd
  CURL::libcurl)
target_link_libraries(fuzz_reply PRIVATE program_parts)
add_fuzzer(tiled)
target_link_libraries(fuzz_tiled PRIVATE program_parts)
