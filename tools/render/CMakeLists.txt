# The renderer links with no library but the core.
include(font.cmake)
file(GLOB_RECURSE render_sources CONFIGURE_DEPENDS *.c)
add_library(farwold_render_objects OBJECT ${render_sources})
farwold_configure(farwold_render_objects)
add_font(farwold_render_objects "${FARWOLD_FONT}")
set_target_properties(farwold_render_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(farwold_render_objects
  PRIVATE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/tools")

add_library(farwold_render STATIC $<TARGET_OBJECTS:farwold_render_objects>)
target_include_directories(farwold_render PUBLIC "${PROJECT_SOURCE_DIR}/tools")
target_link_libraries(farwold_render PUBLIC farwold m)
