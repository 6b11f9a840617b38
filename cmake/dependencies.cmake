find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(ZLIB REQUIRED)
if(MODFILE_TOOL)
  find_package(CLI11 REQUIRED)
endif()

# These have no CMake package on Debian, or one whose target has changed its name.
find_path(INIH_INCLUDE_DIR ini.h REQUIRED)
find_library(INIH_LIBRARY inih REQUIRED)
find_path(GLM_INCLUDE_DIR glm/glm.hpp REQUIRED)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
