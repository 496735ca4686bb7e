# For FetchContent and add_subdirectory: has cargo build the static library, which every nqueens:: target then links.
# `cmake --install` installs what `make install` does.
cmake_minimum_required(VERSION 3.18)
project(nqueens LANGUAGES NONE)

find_program(NQUEENS_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
set(target_dir "${CMAKE_CURRENT_BINARY_DIR}/cargo")
set(NQUEENS_RUST_TARGET "$ENV{CARGO_BUILD_TARGET}" CACHE STRING "Rust's name for the target of a cross build")
cmake_host_system_information(RESULT is_64_bit_host QUERY IS_64BIT)
if(NQUEENS_RUST_TARGET)
  set(target_flag "--target=${NQUEENS_RUST_TARGET}")
elseif(CMAKE_CROSSCOMPILING OR (is_64_bit_host AND CMAKE_SIZEOF_VOID_P EQUAL 4))
  message(FATAL_ERROR "nqueens: this is a cross build, so set NQUEENS_RUST_TARGET, such as aarch64-unknown-linux-gnu")
else()
  set(target_flag "")
endif()
set(archive_name "${CMAKE_STATIC_LIBRARY_PREFIX}nqueens${CMAKE_STATIC_LIBRARY_SUFFIX}")
get_filename_component(cargo_archive "${target_dir}/${NQUEENS_RUST_TARGET}/release/${archive_name}" ABSOLUTE)

# A cross build has its own tools for object files. The scripts find those of a native build themselves.
set(tools "")
if(CMAKE_CROSSCOMPILING)
  set(tool_names LD OBJCOPY AR STRIP)
  set(tool_settings CMAKE_LINKER CMAKE_OBJCOPY CMAKE_AR CMAKE_STRIP)
  foreach(name setting IN ZIP_LISTS tool_names tool_settings)
    if(${setting})
      list(APPEND tools "${name}=${${setting}}")
    endif()
  endforeach()
endif()
get_filename_component(cargo_folder "${NQUEENS_CARGO}" DIRECTORY)
set(with_tools "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS "PATH=${cargo_folder}:$ENV{PATH}" ${tools})

if(WIN32)
  set(archive "${cargo_archive}")
  set(hide_runtime "")
else()
  set(archive "${CMAKE_CURRENT_BINARY_DIR}/${archive_name}")
  set(hide_runtime COMMAND ${with_tools} packaging/archive.sh "${cargo_archive}" "${archive}" ${NQUEENS_RUST_TARGET})
endif()
add_custom_target(nqueens_cargo
  COMMAND "${NQUEENS_CARGO}" rustc --release --locked --package libnqueens --lib --no-default-features
          --crate-type staticlib --target-dir "${target_dir}" ${target_flag}
  ${hide_runtime}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  BYPRODUCTS "${archive}"
  VERBATIM)

add_library(nqueens::nqueens STATIC IMPORTED GLOBAL)
add_dependencies(nqueens::nqueens nqueens_cargo)
set_target_properties(nqueens::nqueens PROPERTIES
  IMPORTED_LOCATION "${archive}"
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
if(WIN32)
  target_link_libraries(nqueens::nqueens INTERFACE ntdll userenv ws2_32 dbghelp)
elseif(NOT APPLE)
  target_link_libraries(nqueens::nqueens INTERFACE pthread ${CMAKE_DL_LIBS} m)
endif()
if(APPLE)
  target_link_options(nqueens::nqueens INTERFACE LINKER:-dead_strip)
elseif(NOT MSVC)
  target_link_options(nqueens::nqueens INTERFACE LINKER:--gc-sections)
endif()

# For nqueens.hpp.
add_library(nqueens::cpp INTERFACE IMPORTED GLOBAL)
target_link_libraries(nqueens::cpp INTERFACE nqueens::nqueens)
target_compile_features(nqueens::cpp INTERFACE cxx_std_17)

add_library(nqueens::static INTERFACE IMPORTED GLOBAL)
target_link_libraries(nqueens::static INTERFACE nqueens::nqueens)

# A project that only links the library does not want it in its own installation.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}" is_top_level)
option(NQUEENS_INSTALL "Install the libraries, headers and program, with make" ${is_top_level})
if(NQUEENS_INSTALL AND NOT WIN32)
  # A parent project gets the same folders from this as from its own call, whether that comes before or after.
  if(NOT is_top_level AND CMAKE_SIZEOF_VOID_P)
    include(GNUInstallDirs)
  endif()
  # Each is the user's, or else the default of `make install`. A parent's folder for documents is for its own.
  macro(nqueens_folder name default)
    set(${name} "${default}")
    string(TOUPPER "CMAKE_INSTALL_${name}" setting)
    if(${setting} AND (is_top_level OR NOT "${name}" STREQUAL "docdir"))
      set(${name} "${${setting}}")
    endif()
    install(CODE "set(nqueens_${name} [[${${name}}]])")
  endmacro()
  nqueens_folder(bindir bin)
  nqueens_folder(libdir lib)
  nqueens_folder(includedir include)
  nqueens_folder(datarootdir share)
  nqueens_folder(datadir "${datarootdir}")
  nqueens_folder(mandir "${datarootdir}/man")
  nqueens_folder(docdir "${datarootdir}/doc/nqueens")

  set(make ${with_tools} "CARGO_TARGET_DIR=${target_dir}/whole")
  if(NQUEENS_RUST_TARGET)
    list(APPEND make "CARGO_BUILD_TARGET=${NQUEENS_RUST_TARGET}")
  endif()
  add_custom_target(nqueens_whole ALL COMMAND ${make} make -s -C "${CMAKE_CURRENT_SOURCE_DIR}" all VERBATIM)
  install(CODE "set(nqueens_built [[${target_dir}/whole/${NQUEENS_RUST_TARGET}/release]])")
  install(CODE "set(nqueens_tools [[${tools}]])")
  install(SCRIPT packaging/install.cmake)
endif()
