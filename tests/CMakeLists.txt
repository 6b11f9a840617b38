find_package(Catch2 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(formats-tests ${sources})
modfile_compile_options(formats-tests)
modfile_unite_folders(formats-tests)
target_include_directories(formats-tests PRIVATE .)
target_link_libraries(formats-tests PRIVATE
  modfile_commands Catch2::Catch2WithMain tinyobjloader::tinyobjloader ZLIB::ZLIB)
if(NOT MSVC)
  # The time goes into the library, and optimising Catch2's macros triples the build.
  target_compile_options(formats-tests PRIVATE -O0)
endif()
set_source_files_properties(support/project_paths.cpp PROPERTIES
  COMPILE_DEFINITIONS MODFILE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(formats-tests modfile)

add_test(NAME unit COMMAND formats-tests "~[corpus]")
add_test(NAME corpus COMMAND formats-tests "[corpus]")
set_tests_properties(corpus PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: no corpus")
