# Run by `cmake --install`, with the folders that CMakeLists.txt chose. All is built already, so it needs no cargo.

# CMake drops a last slash, so the prefix / arrives empty.
set(nqueens_prefix "")
if(NOT CMAKE_INSTALL_PREFIX MATCHES "^/*$")
  get_filename_component(nqueens_prefix "${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
endif()

# install.sh runs in the source folder, so a relative DESTDIR would mean another place to it.
set(nqueens_destdir "")
if(NOT "$ENV{DESTDIR}" STREQUAL "")
  get_filename_component(nqueens_destdir "$ENV{DESTDIR}" ABSOLUTE)
endif()

set(nqueens_manifest "${nqueens_built}/manifest.txt")
set(nqueens_settings "OUT=${nqueens_built}" "DESTDIR=${nqueens_destdir}" "MANIFEST=${nqueens_manifest}" "prefix=${nqueens_prefix}")
if(CMAKE_INSTALL_DO_STRIP)
  list(APPEND nqueens_settings STRIPPED=yes)
endif()
foreach(name bindir libdir includedir datadir mandir docdir)
  if(IS_ABSOLUTE "${nqueens_${name}}")
    list(APPEND nqueens_settings "${name}=${nqueens_${name}}")
  else()
    list(APPEND nqueens_settings "${name}=${nqueens_prefix}/${nqueens_${name}}")
  endif()
endforeach()

file(REMOVE "${nqueens_manifest}")
execute_process(COMMAND "${CMAKE_COMMAND}" -E env ${nqueens_tools} ${nqueens_settings} "${CMAKE_CURRENT_LIST_DIR}/install.sh" install
  RESULT_VARIABLE nqueens_failed)
if(nqueens_failed)
  message(FATAL_ERROR "nqueens: installing failed")
endif()
file(STRINGS "${nqueens_manifest}" nqueens_files ENCODING UTF-8)
file(REMOVE "${nqueens_manifest}")
list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${nqueens_files})
