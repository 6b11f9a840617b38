find_package(Catch2 REQUIRED)

# What the fuzzer shares with the tests. Every build compiles libfuzzer.cpp, so that it is linted and
# cannot go stale, but only the fuzzer links it.
set(fuzz_sources support/readers.cpp fuzz/feed.cpp fuzz/libfuzzer.cpp)
list(TRANSFORM fuzz_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
add_library(fuzz_support STATIC ${fuzz_sources})
modfile_compile_options(fuzz_support)
target_include_directories(fuzz_support PRIVATE .)
target_compile_definitions(fuzz_support PRIVATE MODFILE_SAMPLES_DIR="${PROJECT_SOURCE_DIR}/samples")
target_link_libraries(fuzz_support PRIVATE modfile_commands)

if(MODFILE_SANITIZE MATCHES fuzzer)
  add_executable(formats-fuzz fuzz/libfuzzer.cpp)
  modfile_compile_options(formats-fuzz)
  target_include_directories(formats-fuzz PRIVATE .)
  target_link_libraries(formats-fuzz PRIVATE fuzz_support)
  target_link_options(formats-fuzz PRIVATE -fsanitize=fuzzer)
endif()

add_subdirectory(bench)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${fuzz_sources} ${CMAKE_CURRENT_SOURCE_DIR}/bench/reader.cpp)
add_executable(formats-tests ${sources})
modfile_compile_options(formats-tests)
modfile_unite_folders(formats-tests)
target_include_directories(formats-tests PRIVATE .)
target_link_libraries(formats-tests PRIVATE
  fuzz_support modfile_commands Catch2::Catch2WithMain tinyobjloader::tinyobjloader ZLIB::ZLIB)
if(NOT MSVC)
  # The time goes into the library, and optimising Catch2's macros triples the build.
  target_compile_options(formats-tests PRIVATE -O0)
endif()
set_source_files_properties(support/project_paths.cpp PROPERTIES
  COMPILE_DEFINITIONS MODFILE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(corpus/zengin_test.cpp PROPERTIES
  COMPILE_DEFINITIONS MODFILE_EXECUTABLE="$<TARGET_FILE:modfile>")
add_dependencies(formats-tests modfile)

add_test(NAME unit COMMAND formats-tests "~[corpus]")
add_test(NAME corpus COMMAND formats-tests "[corpus]")
set_tests_properties(corpus PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: no corpus")
