find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl>=7.66)

file(GLOB_RECURSE export_sources CONFIGURE_DEPENDS export/*.c)
add_library(farwold_export STATIC ${export_sources})
farwold_configure(farwold_export)
target_link_libraries(farwold_export PUBLIC farwold_render PkgConfig::JANSSON PkgConfig::ZLIB)

include(common/embed.cmake)
embed(BUILTIN_RECIPES "recipes/*@*.json")
embed(BUILTIN_PIECES "pieces/*.json")

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.c cli/*.cpp common/*.c prompt/*.c)
add_executable(farwold_cli
  ${cli_sources}
  BUILTIN_PIECES.c
  BUILTIN_RECIPES.c)
farwold_configure(farwold_cli)
# _GNU_SOURCE: POSIX, and the call that tells which cores the process may use.
target_compile_definitions(farwold_cli PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(farwold_cli PRIVATE
  farwold_export PkgConfig::SPNG PkgConfig::CURL Threads::Threads)
set_target_properties(farwold_cli PROPERTIES
  CXX_STANDARD 17
  OUTPUT_NAME farwold
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
