# Writes the C file OUTPUT, which holds every recipe that the file LIST names.
file(READ "${LIST}" paths)
set(arrays "")
set(entries "")
set(index 0)
foreach(path IN LISTS paths)
  get_filename_component(file_name "${path}" NAME)
  if(NOT file_name MATCHES "^([A-Za-z0-9_-]+)@([1-9][0-9]*)\\.json$")
    message(FATAL_ERROR "${path}: a built-in recipe is named NAME@VERSION.json, from version 1")
  endif()
  set(name "${CMAKE_MATCH_1}")
  set(version "${CMAKE_MATCH_2}")
  file(READ "${path}" hex HEX)
  string(REPEAT "." 32 line_of_hex)
  string(REGEX REPLACE "(${line_of_hex})" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
  set(array "text_${index}")
  string(APPEND arrays "static const unsigned char ${array}[] = {\n${bytes}0};\n")
  string(APPEND entries
    "    {\"${name}\", \"${name}@${version}\", ${version}, ${array}, sizeof ${array} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}"
  "// Generated from recipes/ by embed_recipes.cmake.\n"
  "#include \"cli/builtin_recipes.h\"\n\n${arrays}\n"
  "const builtin_recipe BUILTIN_RECIPES[] = {\n${entries}    {NULL, NULL, 0, NULL, 0},\n};\n")
