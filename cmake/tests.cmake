# The native tests, benchmarks and fuzz targets. All run from the project's root.

if(BAYESBALL_TESTS)
  enable_testing()

  # Tests reach into the core's private headers, and so into its dependencies.
  function(configure_test_target target)
    target_include_directories(${target} SYSTEM PRIVATE "${fast-float_source}/include")
    target_link_libraries(${target} PRIVATE bayesball_core bayesball_gtest bayesball_pugixml bayesball_zlib)
    # Optimising GoogleTest's macros takes far longer than it saves.
    target_compile_options(${target} PRIVATE -O0)
    # A library would get -fPIC and a program -fPIE, and they could not share a precompiled header.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    configure_target(${target} ${ARGN})
  endfunction()

  glob_sources(support_sources tests/support/*.cpp)
  add_library(test_support OBJECT ${support_sources})
  configure_test_target(test_support)
  target_precompile_headers(test_support PRIVATE <gtest/gtest.h>)

  # Recording where each block was allocated takes a third of the time. A program that is run by hand records it.
  set(short_stacks ASAN_OPTIONS=malloc_context_size=2)

  # One program for each folder of tests/core: test_views_graphs for tests/core/views/graphs.
  glob_sources(test_sources tests/core/*.cpp)
  foreach(source IN LISTS test_sources)
    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}/tests/core" "${source}")
    cmake_path(GET path PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}" suite)
    if(NOT TARGET test_${suite})
      add_executable(test_${suite} $<TARGET_OBJECTS:test_support>)
      configure_test_target(test_${suite} HEADERS_FROM test_support)
      add_test(NAME ${suite} COMMAND test_${suite} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
      set_tests_properties(${suite} PROPERTIES ENVIRONMENT ${short_stacks})
    endif()
    target_sources(test_${suite} PRIVATE "${source}")
  endforeach()

  glob_sources(ui_test_sources tests/web/ui/*.cpp)
  if(BAYESBALL_UI AND ui_test_sources)
    add_executable(test_ui ${ui_test_sources} $<TARGET_OBJECTS:test_support>)
    configure_test_target(test_ui)
    target_precompile_headers(test_ui PRIVATE <gtest/gtest.h>)
    target_link_libraries(test_ui PRIVATE bayesball_ui)
    # The sweeps are the longest tests, so they run first, in shards, and without the check of use after return.
    set(quick ${short_stacks}:detect_stack_use_after_return=0)
    foreach(shard RANGE 3)
      add_test(NAME ui-${shard} COMMAND test_ui WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
      set_tests_properties(ui-${shard} PROPERTIES COST 100
                           ENVIRONMENT "GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard};${quick}")
    endforeach()
  endif()

  # The check of the order of includes, on a tree in which all but one file break it.
  function(add_order_test name expected)
    add_test(NAME order-${name} COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/tests/fixtures/order
             -DFILES=core/model/${name}.txt -P ${PROJECT_SOURCE_DIR}/cmake/check_order.cmake)
    set_tests_properties(order-${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
  endfunction()
  add_order_test(in-order "^\n*$")
  add_order_test(later "includes core/views/kit/view.h, against the order")
  add_order_test(roundabout "includes core/scene/scene.h, against the order")
  add_order_test(relative "includes ../scene/scene.h, which is no path")

  # Installs the core, then builds and runs a program that finds it as a package.
  set(prefix ${PROJECT_BINARY_DIR}/package/prefix)
  add_test(NAME package-install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
  get_directory_property(link_options LINK_OPTIONS)
  list(JOIN link_options " " link_options)
  add_test(NAME package-use COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${PROJECT_SOURCE_DIR}/tests/package/consumer ${PROJECT_BINARY_DIR}/package/consumer
    --build-generator ${CMAKE_GENERATOR} --build-makeprogram ${CMAKE_MAKE_PROGRAM}
    --build-options -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
                    "-DCMAKE_EXE_LINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS} ${link_options}"
    --test-command consumer)
  set_tests_properties(package-install PROPERTIES FIXTURES_SETUP package)
  set_tests_properties(package-use PROPERTIES FIXTURES_REQUIRED package)
endif()

# Each tests/<kind>/NAME.cpp is the program <kind>_NAME.
function(add_programs kind result)
  file(GLOB sources CONFIGURE_DEPENDS tests/${kind}/*.cpp)
  set(programs "")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${kind}_${name} "${source}")
    target_link_libraries(${kind}_${name} PRIVATE bayesball_core)
    list(APPEND programs ${kind}_${name})
  endforeach()
  set(${result} ${programs} PARENT_SCOPE)
endfunction()

if(BAYESBALL_BENCHMARKS)
  add_programs(bench benchmarks)
  target_link_libraries(bench_reading PRIVATE bayesball_zlib)
  list(FILTER benchmarks INCLUDE REGEX "^bench_ui_")
  glob_sources(ui_support_sources tests/web/ui/support/*.cpp)
  foreach(benchmark IN LISTS benchmarks)
    target_sources(${benchmark} PRIVATE ${ui_support_sources})
    target_link_libraries(${benchmark} PRIVATE bayesball_ui)
  endforeach()
endif()

if(BAYESBALL_FUZZ)
  add_programs(fuzz fuzzers)
  foreach(fuzzer IN LISTS fuzzers)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
