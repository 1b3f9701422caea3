add_subdirectory(platform)

file(GLOB_RECURSE export_sources CONFIGURE_DEPENDS export/*.c)
add_library(farwold_export STATIC ${export_sources})
farwold_configure(farwold_export)
target_link_libraries(farwold_export PUBLIC farwold_render farwold_platform jansson::jansson ZLIB::ZLIB)

include(common/embed.cmake)
embed(BUILTIN_RECIPES "recipes/*@*.json")
embed(BUILTIN_PIECES "pieces/*.json")

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.c cli/*.cpp common/*.c prompt/*.c)
add_executable(farwold_cli
  ${cli_sources}
  BUILTIN_PIECES.c
  BUILTIN_RECIPES.c)
farwold_configure(farwold_cli)
target_link_libraries(farwold_cli PRIVATE farwold_export spng::spng expat::expat zstd::zstd CURL::libcurl)
if(WIN32)
  enable_language(RC)
  target_sources(farwold_cli PRIVATE platform/windows/farwold.rc)
endif()
set_target_properties(farwold_cli PROPERTIES
  CXX_STANDARD 17
  OUTPUT_NAME farwold
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
