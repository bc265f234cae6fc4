cmake_minimum_required(VERSION 3.18)
project(hubdiff VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Browse, diff and trace Qualcomm AI Hub profile reports")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(UNIX_BUT_NOT_APPLE ON)
if(APPLE)
  set(UNIX_BUT_NOT_APPLE OFF)
endif()
option(HUBDIFF_TESTS "Build the tests" OFF)
option(HUBDIFF_STRICT "Treat warnings as errors" OFF)
option(HUBDIFF_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(HUBDIFF_MIMALLOC "Allocate with mimalloc" ${UNIX_BUT_NOT_APPLE})
option(HUBDIFF_FUZZ "Build the fuzzers (needs clang)" OFF)
option(HUBDIFF_NOTICES "Install the licences of the libraries (needs dpkg)" OFF)
option(HUBDIFF_BUNDLE "Install the libraries themselves too, for a wheel" OFF)

# A wheel's data lands at the root of its environment. Among its scripts, auditwheel would put a
# Python launcher in the program's place.
if(SKBUILD)
  set(CMAKE_INSTALL_BINDIR ${SKBUILD_DATA_DIR}/bin)
  set(CMAKE_INSTALL_DATAROOTDIR ${SKBUILD_DATA_DIR}/share)
endif()
include(GNUInstallDirs)
include(cmake/compiler.cmake)

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.68)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
pkg_check_modules(GIT2 REQUIRED IMPORTED_TARGET libgit2>=1.5)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(MARKUP REQUIRED IMPORTED_TARGET libcmark-gfm gumbo)
find_library(LIBCSV csv REQUIRED)
pkg_check_modules(CURSES REQUIRED IMPORTED_TARGET ncursesw)

function(hubdiff_library name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

include(cmake/fetch.cmake)
hubdiff_library(core core/*/*.c core/*/*/*.c)
target_sources(core PRIVATE ${PROJECT_BINARY_DIR}/fetch_program.c)
target_link_libraries(core PUBLIC PkgConfig::GLIB PkgConfig::CJSON m
                           PRIVATE PkgConfig::GIT2 PkgConfig::ZLIB PkgConfig::YAML
                                   PkgConfig::MARKUP ${LIBCSV})

# Everything that can run without a terminal, and so under test.
include(cmake/themes.cmake)
hubdiff_library(screens tui/style/*.c tui/view/*.c tui/print/*.c tui/screen/*.c)
target_sources(screens PRIVATE ${PROJECT_BINARY_DIR}/shipped_themes.c)
target_link_libraries(screens PUBLIC core)

hubdiff_library(term tui/term/*.c)
target_link_libraries(term PUBLIC screens PRIVATE PkgConfig::CURSES)

hubdiff_library(cli tui/cli/*.c)
target_link_libraries(cli PUBLIC term)

add_executable(hubdiff tui/main.c)
target_link_libraries(hubdiff PRIVATE cli)

# libgit2 and libyaml allocate for every object and token, and the C library's malloc makes the
# threads of a history wait on each other. The sanitizers bring a malloc of their own.
# The C library comes next: the loader seeks each symbol in this order, and most are there.
if(HUBDIFF_MIMALLOC AND NOT HUBDIFF_SANITIZE AND NOT HUBDIFF_FUZZ)
  find_library(MIMALLOC mimalloc REQUIRED)
  set(ALLOCATOR -Wl,--push-state,--no-as-needed ${MIMALLOC} c -Wl,--pop-state)
endif()
target_link_libraries(hubdiff PRIVATE ${ALLOCATOR})

include(cmake/install.cmake)

if(HUBDIFF_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
