# The man page and the completions are written from the option, command and key tables.
file(GLOB manual_sources CONFIGURE_DEPENDS tui/manual/*.c)
add_executable(write-manual ${manual_sources})
target_link_libraries(write-manual PRIVATE cli)

function(hubdiff_manual kind file destination)
  set(path ${PROJECT_BINARY_DIR}/manual/${file})
  add_custom_command(OUTPUT ${path} DEPENDS write-manual
                     COMMAND ${CMAKE_COMMAND} -E make_directory manual
                     COMMAND write-manual ${kind} > ${path})
  add_custom_target(manual-${kind} ALL DEPENDS ${path})
  install(FILES ${path} DESTINATION ${destination})
endfunction()

set(share ${CMAKE_INSTALL_DATADIR})
hubdiff_manual(man hubdiff.1 ${CMAKE_INSTALL_MANDIR}/man1)
hubdiff_manual(bash hubdiff ${share}/bash-completion/completions)
hubdiff_manual(fish hubdiff.fish ${share}/fish/vendor_completions.d)
if(EXISTS /etc/debian_version)
  hubdiff_manual(zsh _hubdiff ${share}/zsh/vendor-completions)
else()
  hubdiff_manual(zsh _hubdiff ${share}/zsh/site-functions)
endif()

install(TARGETS hubdiff)
install(DIRECTORY themes samples DESTINATION ${share}/hubdiff)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN *.py EXCLUDE)

# auditwheel would leave out GLib, which it takes every system to have.
if(HUBDIFF_BUNDLE)
  install(CODE "set(BUNDLE \"${SKBUILD_DATA_DIR}/lib/hubdiff\")")
  set_target_properties(hubdiff PROPERTIES INSTALL_RPATH $ORIGIN/../lib/hubdiff)
endif()
if(HUBDIFF_NOTICES OR HUBDIFF_BUNDLE)
  set(notices ${PROJECT_BINARY_DIR}/NOTICES)
  install(CODE "set(PROGRAM \"$<TARGET_FILE:hubdiff>\")\nset(NOTICES \"${notices}\")")
  install(SCRIPT cmake/libraries.cmake)
  install(FILES ${notices} DESTINATION ${CMAKE_INSTALL_DOCDIR})
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The hubdiff project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS python3)
include(CPack)
