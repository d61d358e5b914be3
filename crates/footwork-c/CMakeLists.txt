# Builds footwork's C libraries with cargo, as the targets footwork::static and footwork::shared.
cmake_minimum_required(VERSION 3.20)
project(footwork LANGUAGES C)

find_program(FOOTWORK_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
set(FOOTWORK_CARGO_PROFILE release CACHE STRING "The cargo profile: release or dev")
set(FOOTWORK_CARGO_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
set(FOOTWORK_CARGO_ARGS "--package;footwork-c" CACHE STRING "What cargo builds")

if(FOOTWORK_CARGO_PROFILE STREQUAL "dev")
    set(built "${FOOTWORK_CARGO_TARGET_DIR}/debug")
else()
    set(built "${FOOTWORK_CARGO_TARGET_DIR}/${FOOTWORK_CARGO_PROFILE}")
endif()
set(static "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}footwork_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(WIN32)
    set(shared "${built}/footwork_c.dll")
    set(import "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}footwork_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
    set(system_libraries ntdll userenv ws2_32 dbghelp)
else()
    set(shared "${built}/${CMAKE_SHARED_LIBRARY_PREFIX}footwork_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
    set(import "")
    set(system_libraries pthread m ${CMAKE_DL_LIBS})
endif()

# It always runs, because only cargo knows what is out of date.
add_custom_target(footwork_cargo
    COMMAND "${FOOTWORK_CARGO}" build --locked --profile "${FOOTWORK_CARGO_PROFILE}"
            --target-dir "${FOOTWORK_CARGO_TARGET_DIR}" ${FOOTWORK_CARGO_ARGS}
    BYPRODUCTS "${static}" "${shared}" ${import}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)

add_library(footwork::static STATIC IMPORTED GLOBAL)
set_target_properties(footwork::static PROPERTIES
    IMPORTED_LOCATION "${static}" INTERFACE_LINK_LIBRARIES "${system_libraries}")

add_library(footwork::shared SHARED IMPORTED GLOBAL)
set_target_properties(footwork::shared PROPERTIES
    IMPORTED_LOCATION "${shared}" IMPORTED_IMPLIB "${import}" IMPORTED_NO_SONAME TRUE)

foreach(library footwork::static footwork::shared)
    target_include_directories(${library} INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
    add_dependencies(${library} footwork_cargo)
endforeach()
