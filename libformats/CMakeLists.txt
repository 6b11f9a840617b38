set(schemas ${PROJECT_SOURCE_DIR}/schemas)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/generated/embedded_files.inc)
file(GLOB_RECURSE tables CONFIGURE_DEPENDS ${schemas}/*.tsv ${schemas}/*.txt)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DROOT=${schemas} -DOUTPUT=${embedded} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${tables} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  COMMENT "Embedding the tables of schemas/"
  VERBATIM)
add_custom_target(formats_tables DEPENDS ${embedded})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(formats STATIC ${sources})
add_dependencies(formats formats_tables)
set_source_files_properties(src/base/embedded.cpp PROPERTIES OBJECT_DEPENDS ${embedded})
add_library(formats::formats ALIAS formats)
modfile_compile_options(formats)
modfile_unite_folders(formats)
target_include_directories(formats
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(formats SYSTEM PRIVATE
  ${INIH_INCLUDE_DIR} ${UCHARDET_INCLUDE_DIR} ${TOMCRYPT_INCLUDE_DIR} ${GLM_INCLUDE_DIR} ${STB_INCLUDE_DIR})
target_link_libraries(formats PRIVATE
  fmt::fmt simdjson::simdjson tinyobjloader::tinyobjloader ZLIB::ZLIB ${INIH_LIBRARY} ${UCHARDET_LIBRARY}
  ${TOMCRYPT_LIBRARY} ${TOMMATH_LIBRARY}  Threads::Threads)
set_source_files_properties(src/verbs/version.cpp PROPERTIES
  COMPILE_DEFINITIONS MODFILE_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
  set_source_files_properties(src/base/embedded.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endif()

# For the executable and the tests, which also use the headers that are not installed.
add_library(formats_internal INTERFACE)
target_include_directories(formats_internal INTERFACE src)
target_include_directories(formats_internal SYSTEM INTERFACE ${GLM_INCLUDE_DIR})
target_link_libraries(formats_internal INTERFACE formats fmt::fmt)
