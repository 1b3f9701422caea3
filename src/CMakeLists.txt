# The core is every C file under this folder. It needs no flag per file and no library but libm.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.c)
add_library(farwold ${core_sources})
add_library(farwold::farwold ALIAS farwold)
farwold_configure(farwold)
target_include_directories(farwold
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
set_target_properties(farwold PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(UNIX)
  target_link_libraries(farwold PRIVATE m)
endif()
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # GCC spills wide vectors with aligned moves to a stack that Windows aligns to only 16 bytes.
  target_compile_options(farwold PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
