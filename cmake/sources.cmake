# Third-party sources, fetched once into the per-user cache. On Debian they are Debian's source packages, from
# the mirror that the system already uses; elsewhere they are the same releases from upstream's git tags.
include(FetchContent)

if(DEFINED ENV{BAYESBALL_CACHE})
  set(default_cache "$ENV{BAYESBALL_CACHE}")
elseif(DEFINED ENV{XDG_CACHE_HOME})
  set(default_cache "$ENV{XDG_CACHE_HOME}/bayesball")
else()
  set(default_cache "$ENV{HOME}/.cache/bayesball")
endif()
set(BAYESBALL_CACHE "${default_cache}" CACHE PATH "Where third-party sources are kept")
set(BAYESBALL_GIT_BASE "$ENV{BAYESBALL_GIT_BASE}" CACHE STRING
    "Take every source from <this URL>/<owner>/<name>.git, not from Debian or upstream")

# The mirror of the system's own suite, or "" where this is not Debian.
function(debian_mirror result)
  set(${result} "" PARENT_SCOPE)
  cmake_host_system_information(RESULT distribution QUERY DISTRIB_ID)
  if(NOT distribution STREQUAL "debian")
    return()
  endif()
  cmake_host_system_information(RESULT codename QUERY DISTRIB_VERSION_CODENAME)
  execute_process(COMMAND apt-get indextargets --no-release-info --format "$(RELEASE) $(REPO_URI)"
                          "Component: main" OUTPUT_VARIABLE targets ERROR_QUIET)
  if(targets MATCHES "(^|\n)(${codename}|stable|testing|unstable|sid) ([^\n]+)")
    set(${result} "${CMAKE_MATCH_3}" PARENT_SCOPE)
  endif()
endfunction()

# Leaves the package's upstream tree in <work>/tree, or says why not. apt gets a private list and private
# state, so it needs no privileges and changes nothing on the system; it still checks Debian's signature.
function(fetch_from_debian mirror suite package version work)
  set(state "${BAYESBALL_CACHE}/apt/${suite}")
  file(MAKE_DIRECTORY "${state}/lists/partial" "${state}/parts")
  file(WRITE "${state}/sources.list"
       "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror} ${suite} main\n")
  # The system's own configuration stays in force for its proxies, but its hooks must not run.
  file(WRITE "${state}/apt.conf" "#clear APT::Update::Pre-Invoke;\n#clear APT::Update::Post-Invoke;\n"
                                 "#clear APT::Update::Post-Invoke-Success;\n")
  set(apt apt-get -qq -c "${state}/apt.conf" -o Acquire::Retries=3
      -o "Dir::Etc::sourcelist=${state}/sources.list" -o "Dir::Etc::sourceparts=${state}/parts"
      -o "Dir::State::lists=${state}/lists" -o "Dir::Cache=${state}/cache")
  execute_process(COMMAND ${apt} update OUTPUT_QUIET ERROR_VARIABLE update_errors)
  execute_process(COMMAND ${apt} source --download-only ${package} WORKING_DIRECTORY "${work}"
                  RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE errors)
  file(GLOB archive "${work}/${package}_*${version}*.orig.tar.?z" "${work}/${package}_*${version}*.orig.tar.bz2")
  if(failed OR NOT archive)
    message(STATUS "Debian ${suite} gave no ${package} ${version}. ${update_errors}${errors}")
    return()
  endif()
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${work}/unpacked")
  file(GLOB top "${work}/unpacked/*")
  file(RENAME "${top}" "${work}/tree")
endfunction()

# Sets <package>_source. A folder gets its final name only when complete, so an interrupted fetch is redone.
function(fetch_source package)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "VERSION;SUITE;GIT;TAG" "")
  set(folder "${BAYESBALL_CACHE}/sources/${package}-${arg_VERSION}")
  set(${package}_source "${folder}" PARENT_SCOPE)
  if(EXISTS "${folder}")
    return()
  endif()
  file(LOCK "${BAYESBALL_CACHE}/sources" DIRECTORY GUARD FUNCTION)
  if(EXISTS "${folder}") # Another build fetched it while this one waited for the lock.
    return()
  endif()

  message(STATUS "Fetching ${package} ${arg_VERSION}")
  set(work "${folder}.partial")
  file(REMOVE_RECURSE "${work}")
  file(MAKE_DIRECTORY "${work}")
  set(git_base "${BAYESBALL_GIT_BASE}")
  if(NOT git_base)
    set(git_base "https://github.com")
    debian_mirror(mirror)
    if(mirror)
      fetch_from_debian("${mirror}" ${arg_SUITE} ${package} ${arg_VERSION} "${work}")
    endif()
  endif()
  if(NOT EXISTS "${work}/tree")
    FetchContent_Populate(${package} QUIET GIT_REPOSITORY "${git_base}/${arg_GIT}.git" GIT_TAG ${arg_TAG}
                          GIT_SHALLOW TRUE SOURCE_DIR "${work}/tree" SUBBUILD_DIR "${work}/fetch"
                          BINARY_DIR "${work}/build")
  endif()
  file(RENAME "${work}/tree" "${folder}")
  file(REMOVE_RECURSE "${work}")
endfunction()
