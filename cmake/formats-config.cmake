# The library is static, so a program links what it links. Its headers need none of these.
# inih, uchardet, libtomcrypt and libtommath have no CMake package; the target names their files.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(simdjson)
find_dependency(tinyobjloader)
find_dependency(ZLIB)
include(${CMAKE_CURRENT_LIST_DIR}/formats-targets.cmake)
