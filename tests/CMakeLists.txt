add_subdirectory(pinned)
# The other tests need libraries that a cross build lacks.
if(NOT FARWOLD_TOOLS)
  return()
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(test_support STATIC
  core/costly.c core/editing.c core/exploring.c core/following.c
  core/random_recipe.c core/support.c core/touring.c)
farwold_configure(test_support)
target_link_libraries(test_support PUBLIC farwold PkgConfig::CMOCKA Threads::Threads m)

file(GLOB core_tests CONFIGURE_DEPENDS core/test_*.c)
foreach(source IN LISTS core_tests)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  farwold_configure(${name})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()

# Other systems come with their locales.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(locales "${CMAKE_CURRENT_BINARY_DIR}/locales")
  file(MAKE_DIRECTORY "${locales}")
  add_test(NAME make_locale COMMAND localedef -i de_DE -f ISO-8859-1 "${locales}/de_DE")
  set_tests_properties(make_locale PROPERTIES FIXTURES_SETUP locale)
  set_tests_properties(test_locale PROPERTIES
    FIXTURES_REQUIRED locale ENVIRONMENT "LOCPATH=${locales}")
endif()

file(GLOB python_tests CONFIGURE_DEPENDS cli/test_*.py project/test_*.py)
foreach(source IN LISTS python_tests)
  get_filename_component(folder "${source}" DIRECTORY)
  get_filename_component(suite "${folder}" NAME)
  get_filename_component(name "${source}" NAME_WE)
  add_test(NAME ${suite}/${name}
           COMMAND Python3::Interpreter -B -m unittest discover -s "${folder}" -p ${name}.py
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${suite}/${name} PROPERTIES ENVIRONMENT "FARWOLD=$<TARGET_FILE:farwold_cli>")
endforeach()

add_subdirectory(cpp)
add_subdirectory(fuzz)
add_subdirectory(released)
