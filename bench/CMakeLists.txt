# Each peer is used if it is installed, and reported as absent if not.
enable_language(CXX)
find_package(Threads REQUIRED)
find_package(FastNoise2 1 CONFIG QUIET)
find_library(QUICK_NOISE_LIBRARY quick_noise_c HINTS "${QUICK_NOISE}")
find_path(STB_INCLUDE stb_perlin.h PATH_SUFFIXES stb)
find_library(STB_LIBRARY stb)
find_library(LIBNOISE_LIBRARY noise)

foreach(peer fastnoise2 quick_noise)
  add_library(bench_${peer} OBJECT ${peer}.c)
  farwold_configure(bench_${peer})
  target_link_libraries(bench_${peer} PRIVATE farwold)
endforeach()

add_executable(bench boxes.c edits.c farwold_runners.c finding.c flight.c game.c growth.c main.c race.c rings.c scalar_peers.c
  ../tests/core/costly.c)
farwold_configure(bench)
target_link_libraries(bench PRIVATE farwold Threads::Threads m)
target_compile_definitions(bench PRIVATE
  _POSIX_C_SOURCE=200809L
  FASTNOISE2_VERSION="${FastNoise2_VERSION}"
  HAS_FASTNOISE2=$<BOOL:${FastNoise2_FOUND}>
  HAS_QUICK_NOISE=$<BOOL:${QUICK_NOISE_LIBRARY}>
  HAS_STB=$<AND:$<BOOL:${STB_INCLUDE}>,$<BOOL:${STB_LIBRARY}>>
  HAS_LIBNOISE=$<BOOL:${LIBNOISE_LIBRARY}>)
if(FastNoise2_FOUND)
  target_link_libraries(bench PRIVATE bench_fastnoise2 FastNoise2::FastNoise)
  set_target_properties(bench PROPERTIES LINKER_LANGUAGE CXX)
endif()
if(QUICK_NOISE_LIBRARY)
  target_link_libraries(bench PRIVATE bench_quick_noise "${QUICK_NOISE_LIBRARY}" ${CMAKE_DL_LIBS})
endif()
if(STB_INCLUDE AND STB_LIBRARY)
  target_include_directories(bench SYSTEM PRIVATE "${STB_INCLUDE}")
  target_link_libraries(bench PRIVATE "${STB_LIBRARY}")
endif()
if(LIBNOISE_LIBRARY)
  target_sources(bench PRIVATE libnoise.cpp)
  target_link_libraries(bench PRIVATE "${LIBNOISE_LIBRARY}")
endif()

add_executable(native_turn farwold_runners.c native_turn.c race.c)
farwold_configure(native_turn)
target_link_libraries(native_turn PRIVATE farwold Threads::Threads m)
target_compile_definitions(native_turn PRIVATE _POSIX_C_SOURCE=200809L)
