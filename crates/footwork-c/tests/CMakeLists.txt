cmake_minimum_required(VERSION 3.20)
project(footwork_tests LANGUAGES C)

set(CMAKE_C_STANDARD 99)
add_compile_options(-Wall -Wextra -pedantic -Werror)

add_subdirectory(../example example)
add_executable(jump_shared ../example/jump.c)
target_link_libraries(jump_shared PRIVATE footwork::shared)

add_library(cases OBJECT main.c stage.c levels.c routes.c agents.c tracers.c misuse.c)
target_include_directories(cases PRIVATE ../include)
foreach(kind static shared)
    add_executable(tests_${kind} $<TARGET_OBJECTS:cases>)
    target_link_libraries(tests_${kind} PRIVATE footwork::${kind} m pthread)
endforeach()
