# What `cmake --install` puts in place, and the packages that CPack makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Of the shells, only Bash expands the tilde in `make install PREFIX=~/.local`.
install(CODE [[string(REGEX REPLACE "^~/" "$ENV{HOME}/" CMAKE_INSTALL_PREFIX "${CMAKE_INSTALL_PREFIX}")]])

set(libraries farwold)
if(FARWOLD_SHARED)
  list(APPEND libraries farwold_shared)
endif()
install(TARGETS ${libraries} EXPORT farwold INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/farwold TYPE INCLUDE)
install(DIRECTORY bindings/cpp/farwold TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/farwold")
install(EXPORT farwold NAMESPACE farwold:: DESTINATION "${package_folder}" FILE farwold-config.cmake)
write_basic_package_version_file(farwold-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/farwold-config-version.cmake" DESTINATION "${package_folder}")

# Its paths are relative, so that the tarball works wherever it is unpacked.
file(RELATIVE_PATH pkgconfig_to_headers "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/farwold.pc.in farwold.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/farwold.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# install_output(DESTINATION ARGUMENT...) installs what the program prints.
function(install_output destination)
  set(file "${PROJECT_BINARY_DIR}/printed/${destination}")
  get_filename_component(folder "${destination}" DIRECTORY)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/printed/${folder}")
  add_custom_command(OUTPUT "${file}" COMMAND farwold_cli ${ARGN} > "${file}" DEPENDS farwold_cli)
  target_sources(farwold_printed PRIVATE "${file}")
  install(FILES "${file}" DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/${folder}")
endfunction()

if(FARWOLD_TOOLS)
  install(TARGETS farwold_cli)
  install(FILES README.md CHANGELOG.md NOTICE TYPE DOC)
  install(DIRECTORY docs examples recipes TYPE DOC PATTERN CMakeLists.txt EXCLUDE)
endif()
# Windows has no use for these, and `farwold new` writes the schema.
if(FARWOLD_TOOLS AND NOT WIN32)
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    message(WARNING "With no emulator, the schema, manual page and completion are not installed")
  else()
    add_custom_target(farwold_printed ALL)
    install_output(farwold/farwold.schema.json schema)
    install_output(man/man1/farwold.1 manual)
    install_output(bash-completion/completions/farwold completion bash)
    install_output(zsh/vendor-completions/_farwold completion zsh)
    install_output(fish/vendor_completions.d/farwold.fish completion fish)
  endif()
endif()

if(farwold_is_top_level)
  set(CPACK_GENERATOR TGZ)
  find_program(FARWOLD_SHLIBDEPS dpkg-shlibdeps)
  if(FARWOLD_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_FILE_NAME
      "farwold-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
  set(CPACK_PACKAGE_CONTACT "The Farwold developers")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "A recipe and a seed give one endless world. This is the program, the C library and the manual.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  include(CPack)
endif()
