add_executable(test_streaming test_streaming.cpp)
farwold_configure(test_streaming)
set_target_properties(test_streaming PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
# As Unreal builds. Optimising the test would cost more time than it saves.
target_compile_options(test_streaming PRIVATE -fno-exceptions -fno-rtti -O0)
target_include_directories(test_streaming PRIVATE "${PROJECT_SOURCE_DIR}/bindings/cpp")
target_link_libraries(test_streaming PRIVATE farwold PkgConfig::CMOCKA Threads::Threads)
add_test(NAME test_streaming COMMAND test_streaming)
