# One library for each folder of core/, such as bayesball_views_kit, and bayesball::core for them all.
include(cmake/order.cmake)

# These are built for speed, and everything else in the module for size.
set(hot_files formats/tokenizer inference/engine/elimination_graph inference/engine/forest
    inference/engine/incremental_solver inference/engine/planner inference/engine/posterior
    inference/engine/propagation inference/engine/relevance inference/sampling/batch learning/counts
    learning/indicator_rows model/factor model/kernels model/selection)
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  list(TRANSFORM hot_files REPLACE ".+" "core/\\0.cpp")
  set_source_files_properties(${hot_files} PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
  # On a small network the engine's time goes to calls, which are dear in WebAssembly. This saves 7% for 2.5 kB.
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    list(FILTER hot_files INCLUDE REGEX "/(engine|model)/")
    set_property(SOURCE ${hot_files} APPEND PROPERTY COMPILE_OPTIONS -mllvm -inline-threshold=900)
  endif()
endif()

glob_sources(content content/*)
add_custom_command(OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${PROJECT_BINARY_DIR}/embedded_files.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS cmake/embed.cmake ${content} ${PROJECT_BINARY_DIR}/content.txt VERBATIM)
# Rewritten only when the list changes, so that removing a file embeds the rest again.
file(CONFIGURE OUTPUT content.txt CONTENT "${content}")

file(GLOB_RECURSE core_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" core/*.cpp core/*.h)
foreach(file IN LISTS core_files)
  place_in_order("${file}" place)
  if(place EQUAL -1)
    message(FATAL_ERROR "${file} is in no folder of cmake/order.cmake. Give its folder a place there.")
  endif()
  list(APPEND files_at_${place} "${file}")
endforeach()

set(core_targets "")
foreach(folder IN LISTS core_order)
  list(FIND core_order ${folder} place)
  if(NOT files_at_${place})
    continue()
  endif()
  string(MAKE_C_IDENTIFIER "bayesball_${folder}" target)
  add_custom_command(OUTPUT ${target}.ordered
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${files_at_${place}}"
            -P ${PROJECT_SOURCE_DIR}/cmake/check_order.cmake
    COMMAND ${CMAKE_COMMAND} -E touch ${target}.ordered
    DEPENDS cmake/check_order.cmake cmake/order.cmake ${files_at_${place}}
    COMMENT "Checking the includes of core/${folder}" VERBATIM)
  # In a target of its own, or it would wait for the libraries before this one, and so would the compiler.
  add_custom_target(${target}_order DEPENDS ${target}.ordered)
  add_library(${target} STATIC ${files_at_${place}})
  add_dependencies(${target} ${target}_order)
  if(core_targets)
    list(GET core_targets -1 previous)
    target_link_libraries(${target} PUBLIC ${previous})
    configure_target(${target} HEADERS_FROM bayesball_base)
  else()
    configure_target(${target})
  endif()
  list(APPEND core_targets ${target})
endforeach()

foreach(name base graph model inference_engine inference_traced inference_sampling learning formats scene views_kit)
  optimise_for_tests(bayesball_${name})
endforeach()

target_sources(bayesball_base PRIVATE embedded_files.cpp)
set_source_files_properties(embedded_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_features(bayesball_base PUBLIC cxx_std_23)
target_link_libraries(bayesball_formats PRIVATE bayesball_pugixml bayesball_zlib)
foreach(target bayesball_base bayesball_formats)
  target_include_directories(${target} SYSTEM PRIVATE "${fast-float_source}/include")
endforeach()

add_library(bayesball_core INTERFACE)
target_link_libraries(bayesball_core INTERFACE bayesball_app)
add_library(bayesball::core ALIAS bayesball_core)
