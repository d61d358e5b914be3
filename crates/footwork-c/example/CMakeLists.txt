cmake_minimum_required(VERSION 3.20)
project(jump LANGUAGES C)

add_subdirectory(.. footwork) # the path of crates/footwork-c

add_executable(jump jump.c)
target_link_libraries(jump PRIVATE footwork::static) # or footwork::shared
