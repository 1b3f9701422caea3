find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl>=7.66)

add_library(farwold_export STATIC
  export/gltf.c
  export/godot.c
  export/ground.c
  export/manifest.c
  export/pieces.c
  export/plan.c
  export/png16.c
  export/png_strips.c
  export/rasters.c
  export/reaches.c
  export/river_lines.c
  export/tiled/layers.c
  export/tiled/map.c
  export/tiled/objects.c
  export/tiled/tileset.c
  export/unity.c
  export/unreal.c
  export/values.c)
farwold_configure(farwold_export)
target_link_libraries(farwold_export PUBLIC farwold_render PkgConfig::JANSSON PkgConfig::ZLIB)

include(common/embed.cmake)
embed(BUILTIN_RECIPES "recipes/*@*.json")
embed(BUILTIN_PIECES "pieces/*.json")

add_executable(farwold_cli
  cli/backup.c
  cli/batches.c
  cli/census.c
  cli/command_check.c
  cli/command_completion.c
  cli/command_export.c
  cli/command_features.c
  cli/command_inspect.c
  cli/command_locate.c
  cli/command_manual.c
  cli/command_map.c
  cli/command_new.c
  cli/command_prompt.c
  cli/command_sample.c
  cli/command_schema.c
  cli/command_search.c
  cli/command_stats.c
  cli/command_survey.c
  cli/export/changed.c
  cli/export/checksums.c
  cli/export/claim.c
  cli/export/companions.c
  cli/export/earlier.c
  cli/export/folder.c
  cli/export/provenance.c
  cli/export/report.c
  cli/export/tiles.c
  cli/extensions.c
  cli/feature_stream.c
  cli/feature_text.c
  cli/float_text.c
  cli/help.c
  cli/inputs.c
  cli/inspect/as_json.c
  cli/inspect/as_picture.c
  cli/inspect/as_text.c
  cli/inspect/dossier.c
  cli/inspect/history.c
  cli/inspect/layout.c
  cli/json_output.c
  cli/landmarks.c
  cli/load.c
  cli/main.c
  cli/nearest.c
  cli/option_table.c
  cli/options.c
  cli/output_file.c
  cli/picture.c
  cli/pipeline.c
  cli/places.c
  cli/png_input.c
  cli/png_output.c
  cli/recipe_text.c
  cli/region.c
  cli/ring.c
  cli/ring_picture.c
  cli/river_cost.c
  cli/schema_text.c
  cli/sightings.c
  cli/typed.c
  common/message.c
  common/progress.c
  prompt/asking.c
  prompt/brief.c
  prompt/compile.c
  prompt/compile_plane.c
  prompt/compile_ring.c
  prompt/create.c
  prompt/demands.c
  prompt/draft.c
  prompt/edit/biomes.c
  prompt/edit/changes.c
  prompt/edit/drainage.c
  prompt/edit/edit.c
  prompt/edit/shapes.c
  prompt/edit/shares.c
  prompt/edit/source.c
  prompt/endpoint.c
  prompt/fitting.c
  prompt/http.c
  prompt/job.c
  prompt/library.c
  prompt/measure.c
  prompt/retrieval.c
  prompt/rivers.c
  prompt/schema.c
  prompt/text.c
  prompt/wishes.c
  prompt/words.c
  BUILTIN_PIECES.c
  BUILTIN_RECIPES.c)
farwold_configure(farwold_cli)
# _GNU_SOURCE: POSIX, and the call that tells which cores the process may use.
target_compile_definitions(farwold_cli PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(farwold_cli PRIVATE
  farwold_export PkgConfig::SPNG PkgConfig::CURL Threads::Threads)
set_target_properties(farwold_cli PROPERTIES
  OUTPUT_NAME farwold
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
