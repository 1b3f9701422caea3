add_executable(pinned contents.c edits.c float_modes.c main.c snapshot.c)
farwold_configure(pinned)
target_link_libraries(pinned PRIVATE farwold)
if(FARWOLD_WASM)
  target_link_options(pinned PRIVATE "LINKER:--stack-first,-z,stack-size=262144")
endif()

# Every test recipe and every built-in has its pins in worlds/.
file(GLOB recipes CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/tests/recipes/*.json" "${PROJECT_SOURCE_DIR}/recipes/*.json")
set(FARWOLD_PINNED . CACHE STRING "A pattern for the recipes that the pinned test covers")
list(FILTER recipes INCLUDE REGEX "${FARWOLD_PINNED}")
foreach(recipe IN LISTS recipes)
  get_filename_component(name "${recipe}" NAME_WLE)
  list(APPEND pairs "${recipe}" "tests/pinned/worlds/${name}.txt")
endforeach()
set(FARWOLD_REQUIRED_ISA scalar CACHE STRING "An instruction set that the pinned test must cover")
add_test(NAME pinned COMMAND pinned ${FARWOLD_REQUIRED_ISA} ${pairs}
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
