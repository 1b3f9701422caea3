# The core is every C file under this folder. It needs no flag per file and no library but libm.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.c)
add_library(farwold_objects OBJECT ${core_sources})
farwold_configure(farwold_objects)
target_include_directories(farwold_objects
  PRIVATE "${PROJECT_SOURCE_DIR}/include" "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(farwold_objects PRIVATE $<$<BOOL:${FARWOLD_ASSERTIONS}>:FWL_ASSERTIONS>)
set_target_properties(farwold_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  C_VISIBILITY_PRESET hidden
  UNITY_BUILD OFF
  INTERPROCEDURAL_OPTIMIZATION OFF)
if(NOT MSVC)
  # These undo what a host project may have set. Link-time optimisation could apply its flags again.
  set(own_rules -fno-lto -fno-fast-math -fno-math-errno -ffp-contract=off)
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    list(APPEND own_rules -fno-single-precision-constant -fexcess-precision=standard)
  else()
    list(APPEND own_rules -Wno-unknown-warning-option -Wno-overriding-option -Wno-overriding-t-option)
  endif()
  include(CheckSymbolExists)
  check_symbol_exists(__SSE2__ stddef.h FARWOLD_HAS_SSE2)
  check_symbol_exists(__wasm_simd128__ stddef.h FARWOLD_HAS_SIMD128)
  if(FARWOLD_HAS_SIMD128)
    # Clang 14 miscompiled rivers/meanders.c with it, and might do the same to other code.
    list(APPEND own_rules -fno-slp-vectorize)
  endif()
  check_symbol_exists(__i386__ stddef.h FARWOLD_IS_I386)
  if(NOT APPLE AND (FARWOLD_HAS_SSE2 OR FARWOLD_IS_I386))
    list(APPEND own_rules -msse2 -mfpmath=sse)
  endif()
  # As one group, since CMake drops an option that the host has given already, however early.
  list(JOIN own_rules " " own_rules)
  target_compile_options(farwold_objects PRIVATE "SHELL:${own_rules}")
endif()
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # GCC spills wide vectors with aligned moves to a stack that Windows aligns to only 16 bytes.
  target_compile_options(farwold_objects PRIVATE -Wa,-muse-unaligned-vector-move)
endif()

function(add_core_library target type)
  add_library(${target} ${type} $<TARGET_OBJECTS:farwold_objects>)
  add_library(farwold::${target} ALIAS ${target})
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
  if(UNIX)
    target_link_libraries(${target} PRIVATE m)
  endif()
endfunction()

add_core_library(farwold STATIC)
if(NOT FARWOLD_SHARED)
  return()
endif()

add_core_library(farwold_shared SHARED)
set_target_properties(farwold_shared PROPERTIES OUTPUT_NAME farwold)
if(WIN32)
  # A list of exports, and not dllexport, so that the static library can share the objects.
  farwold_public_functions(functions)
  list(JOIN functions "\n" functions)
  file(GENERATE OUTPUT farwold.def CONTENT "EXPORTS\n${functions}\n")
  target_sources(farwold_shared PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/farwold.def")
  set_target_properties(farwold_shared PROPERTIES PREFIX "" ARCHIVE_OUTPUT_NAME farwold_shared)
else()
  # No release breaks a program built against an earlier one, so the number in the name stays.
  set_target_properties(farwold_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
  target_compile_options(farwold_objects PRIVATE
    [[-DFWL_API=__attribute__((visibility("default")))]])
endif()
