set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE _DARWIN_C_SOURCE HUBDIFF_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wvla
                    -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers)
# A history makes many short calls to GLib and the C library.
if(NOT APPLE)
  add_compile_options(-fno-plt)
endif()
if(HUBDIFF_STRICT)
  add_compile_options(-Werror)
endif()

if(HUBDIFF_SANITIZE OR HUBDIFF_FUZZ)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g)
  add_link_options(-fsanitize=address,undefined)
endif()
if(HUBDIFF_FUZZ)
  # The end of an empty list is NULL + 0, which clang alone takes for a fault.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize=pointer-overflow)
endif()

# Not with the tests, where each of many programs would be optimised anew.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT HUBDIFF_TESTS)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
endif()
