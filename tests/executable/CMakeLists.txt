# These run the finished executable, as a user would.
find_package(Python3 COMPONENTS Interpreter)
if(NOT Python3_FOUND OR WIN32 OR MODFILE_SANITIZE)
  return()
endif()
set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME commands COMMAND Python3::Interpreter ${here}/commands_test.py $<TARGET_FILE:modfile>)
add_test(NAME recipes COMMAND Python3::Interpreter ${here}/recipes_test.py $<TARGET_FILE:modfile>)
add_test(NAME install COMMAND bash ${here}/install_test.sh ${PROJECT_BINARY_DIR})
