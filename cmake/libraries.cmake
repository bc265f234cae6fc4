# Runs at install time, and asks the built PROGRAM which libraries it loads. It writes their
# licences into NOTICES, from Debian's packages, and copies them into BUNDLE if that is set.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAM} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv)\\.so") # glibc is the system's

function(run answer)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "cannot package a library: ${ARGN}: ${failed}")
  endif()
  set(${answer} "${output}" PARENT_SCOPE)
endfunction()

set(text "The libraries that hubdiff loads, each with its licence and the Debian package of its source.\n")
foreach(library IN LISTS libraries)
  get_filename_component(name ${library} NAME)
  get_filename_component(file ${library} REALPATH)
  get_filename_component(file_name ${file} NAME)
  run(owner dpkg-query --search */${file_name})
  string(REGEX MATCH "^[^ ]*[^: ]" owner "${owner}")
  run(source dpkg-query --show "--showformat=\${source:Package} \${source:Version}" ${owner})
  string(REGEX REPLACE ":.*" "" package ${owner})
  file(READ /usr/share/doc/${package}/copyright licence)
  string(APPEND text "\n======== ${name}, from ${source}\n\n${licence}")
  if(BUNDLE)
    # A wheel holds no links, so the file takes the name that it is loaded by.
    file(INSTALL ${file} DESTINATION ${BUNDLE} RENAME ${name})
    run(unused patchelf --set-rpath $ORIGIN ${BUNDLE}/${name})
  endif()
endforeach()

# Debian's files only point to the longer licences.
string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" common "${text}")
list(REMOVE_DUPLICATES common)
foreach(file IN LISTS common)
  file(READ ${file} licence)
  string(APPEND text "\n======== ${file}\n\n${licence}")
endforeach()
file(WRITE ${NOTICES} "${text}")
