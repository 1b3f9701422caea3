# All that the program asks of the system beyond C11, pthreads and what MinGW has of POSIX.
find_package(Threads REQUIRED)
if(WIN32)
  set(system windows)
else()
  set(system posix)
endif()
add_library(farwold_platform STATIC files.c ${system}/files.c ${system}/process.c ${system}/text.c)
farwold_configure(farwold_platform)
target_include_directories(farwold_platform PUBLIC "${PROJECT_SOURCE_DIR}/tools")
# _GNU_SOURCE: POSIX, asprintf, and the call that tells which cores the process may use.
target_compile_definitions(farwold_platform PUBLIC _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(farwold_platform PUBLIC Threads::Threads)

if(WIN32)
  # No DLL of the compiler's, and the stack that Linux gives.
  target_link_options(farwold_platform INTERFACE -static LINKER:--stack,8388608)
else()
  # On macOS it is no part of the C library.
  find_package(Iconv REQUIRED)
  target_link_libraries(farwold_platform PRIVATE Iconv::Iconv)
endif()
