cmake_minimum_required(VERSION 3.25)

file(READ package.json package)
string(JSON version GET "${package}" version)
project(bayesball VERSION ${version} LANGUAGES C CXX)

set(native_top_level OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT EMSCRIPTEN)
  set(native_top_level ON)
endif()
option(BAYESBALL_TESTS "Build the GoogleTest suites" ${native_top_level})
option(BAYESBALL_UI "Build the Dear ImGui front end" ${EMSCRIPTEN})
# Each file instantiates the same templates again, so together they compile twice as fast. The module is built
# file by file, which shows that each has the includes that it needs.
option(BAYESBALL_UNITY "Compile the sources of each target as one unit" ${native_top_level})
option(BAYESBALL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BAYESBALL_WERROR "Treat warnings in the project's own code as errors" OFF)
option(BAYESBALL_BENCHMARKS "Build the programs of tests/bench" OFF)
option(BAYESBALL_FUZZ "Build the libFuzzer targets of tests/fuzz (needs Clang)" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions($<$<CONFIG:Debug>:_GLIBCXX_ASSERTIONS>)
if(EMSCRIPTEN)
  # The widget's download is budgeted, so everything is built for size but the few files that cmake/core.cmake marks as hot.
  add_compile_options(-msimd128 -fno-exceptions -fno-rtti -fno-c++-static-destructors
                      "$<$<CONFIG:Release>:-Oz;-flto>")
  # libc++'s newer std::function makes two functions for each lambda, not a class with seven.
  add_compile_definitions(EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0 _LIBCPP_ABI_OPTIMIZED_FUNCTION)
  add_link_options(-fno-rtti "$<$<CONFIG:Release>:-Oz;-flto>")
else()
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # At -O3, GCC 12 sees an overflow inside its own std::string in most uses of "text" + std::string().
  # The hot files keep -O3.
  add_compile_options($<$<CONFIG:Release>:-O2>)
endif()
if(BAYESBALL_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(BAYESBALL_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/third_party.cmake)

function(glob_sources result)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# What all the project's own targets share.
function(configure_target target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                         $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wshadow> $<$<BOOL:${BAYESBALL_WERROR}>:-Werror>)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  if(BAYESBALL_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 DISABLE_PRECOMPILE_HEADERS ON)
    # GCC takes every included source for a header, whose types must not be local.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    return()
  endif()
  # File by file, parsing the standard headers would be most of the time.
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADERS_FROM" "")
  if(arg_HEADERS_FROM)
    target_precompile_headers(${target} REUSE_FROM ${arg_HEADERS_FROM})
  else()
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <cassert> <cmath> <cstdint> <cstdio>
      <cstring> <expected> <functional> <limits> <map> <memory> <numeric> <optional> <set> <span> <string>
      <string_view> <unordered_map> <utility> <variant> <vector>)
  endif()
endfunction()

# For the code that every test runs, optimising saves the sanitized tests more time than it takes.
function(optimise_for_tests target)
  if(BAYESBALL_SANITIZE AND BAYESBALL_UNITY)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Debug>:-O1>)
  endif()
endfunction()

include(cmake/core.cmake)

if(BAYESBALL_UI)
  glob_sources(ui_sources web/ui/*.cpp)
  add_library(bayesball_ui STATIC ${ui_sources})
  configure_target(bayesball_ui)
  optimise_for_tests(bayesball_ui)
  target_link_libraries(bayesball_ui PUBLIC bayesball_core bayesball_imgui)
endif()

if(EMSCRIPTEN)
  glob_sources(binding_sources web/bindings/*.cpp)
  add_executable(bayesball_module ${binding_sources})
  configure_target(bayesball_module)
  target_link_libraries(bayesball_module PRIVATE bayesball_ui)
  set(options_file "${PROJECT_SOURCE_DIR}/web/bindings/link-options.txt")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${options_file}")
  file(STRINGS "${options_file}" link_options REGEX "^-")
  target_link_options(bayesball_module PRIVATE ${link_options})
  add_custom_command(TARGET bayesball_module POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -DINPUT=bayesball_module.wasm -P ${PROJECT_SOURCE_DIR}/cmake/pack.cmake)
  # The first link builds Emscripten's system libraries, for minutes, and should show that it does.
  set_target_properties(bayesball_module PROPERTIES JOB_POOL_LINK console)
else()
  include(cmake/install.cmake)
  include(cmake/tests.cmake)
endif()
