add_executable(stream_chunks stream_chunks.c)
farwold_configure(stream_chunks)
target_link_libraries(stream_chunks PRIVATE farwold m)
set_target_properties(stream_chunks PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
