# The renderer's text: stb_truetype, and DejaVu Sans compiled in. NOTICE has their licences.
find_path(FARWOLD_STB_DIR stb_truetype.h PATHS /usr/include PATH_SUFFIXES stb
          DOC "The folder of stb_truetype.h")
find_file(FARWOLD_FONT DejaVuSans.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF DOC "DejaVuSans.ttf")
if(NOT FARWOLD_STB_DIR OR NOT FARWOLD_FONT)
  message(FATAL_ERROR "Maps need stb_truetype.h and DejaVuSans.ttf. Install libstb-dev and "
                      "fonts-dejavu-core, or set FARWOLD_STB_DIR and FARWOLD_FONT.")
endif()

# add_font(TARGET FILE) compiles the TrueType file into a target that has the renderer's sources.
function(add_font target font)
  file(READ "${font}" hex HEX)
  string(REPEAT "." 64 line_of_hex)
  string(REGEX REPLACE "(${line_of_hex})" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
  file(CONFIGURE OUTPUT font.c CONTENT "const unsigned char RENDER_FONT[] = {\n@bytes@};\n")
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/font.c")
  target_include_directories(${target} SYSTEM PRIVATE "${FARWOLD_STB_DIR}")
endfunction()
