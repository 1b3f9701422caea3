# No distribution has these libraries for WebAssembly, so they are built from their source.
set(FARWOLD_JANSSON_SOURCE "${FARWOLD_WASM_SOURCES}/jansson" CACHE PATH "" FORCE)
set(FARWOLD_SPNG_SOURCE "${FARWOLD_WASM_SOURCES}/libspng" CACHE PATH "" FORCE)

set(zlib_sources adler32 compress crc32 deflate inffast inflate inftrees trees zutil)
list(TRANSFORM zlib_sources REPLACE ".+" "${FARWOLD_WASM_SOURCES}/zlib/\\0.c")
add_library(zlib STATIC EXCLUDE_FROM_ALL ${zlib_sources})
target_include_directories(zlib SYSTEM PUBLIC "${FARWOLD_WASM_SOURCES}/zlib")
add_library(ZLIB::ZLIB ALIAS zlib)

set(expat "${FARWOLD_WASM_SOURCES}/expat/expat/lib")
add_library(expat STATIC EXCLUDE_FROM_ALL "${expat}/xmlparse.c" "${expat}/xmlrole.c" "${expat}/xmltok.c")
file(CONFIGURE OUTPUT expat/expat_config.h CONTENT [[
#define BYTEORDER 1234
#define HAVE_ARC4RANDOM_BUF 1
#define XML_CONTEXT_BYTES 1024
#define XML_DTD 1
#define XML_GE 1
#define XML_NS 1
]])
target_include_directories(expat PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/expat")
target_include_directories(expat SYSTEM PUBLIC "${expat}")
target_compile_options(expat PRIVATE -w)
add_library(expat::expat ALIAS expat)
