# Each release's game, compiled with that release's headers and linked with today's library.
file(GLOB records CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */SHA256SUMS)
foreach(record IN LISTS records)
  get_filename_component(version "${record}" DIRECTORY)
  add_executable(game-${version} ${version}/game.c)
  farwold_configure(game-${version})
  target_link_libraries(game-${version} PRIVATE $<IF:$<BOOL:${FARWOLD_SHARED}>,farwold_shared,farwold>)
endforeach()
