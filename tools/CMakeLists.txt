# All but main() is a library, so that tests can run command lines in their own process.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(modfile_commands STATIC ${sources})
modfile_compile_options(modfile_commands)
target_include_directories(modfile_commands PUBLIC .)
target_link_libraries(modfile_commands PUBLIC formats_internal PRIVATE CLI11::CLI11)

add_executable(modfile main.cpp)
modfile_compile_options(modfile)
target_link_libraries(modfile PRIVATE modfile_commands)
if(MINGW)
  target_link_options(modfile PRIVATE -municode)
endif()
