# What the native build and the web's share.
get_filename_component(FRAY_ROOT "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)

# The sources in some folders of src/. A room's web/ folder is for the browser alone.
function(room_sources variable)
  list(TRANSFORM ARGN REPLACE "(.+)" "${FRAY_ROOT}/src/\\1/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/src/[a-z]+/web/[^/]*$")
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Builds files into a target, declared in "embedded/NAME.h".
function(embed target name)
  set(output "${CMAKE_BINARY_DIR}/embedded/${name}")
  string(REPLACE ";" "|" files "${ARGN}")
  add_custom_command(
    OUTPUT "${output}.c" "${output}.h"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DFILES=${files}" -P "${FRAY_ROOT}/cmake/embed.cmake"
    DEPENDS ${ARGN} "${FRAY_ROOT}/cmake/embed.cmake"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}.c" "${output}.h")
endfunction()

# Makes a shared library export the functions that some headers declare, and nothing else.
function(export_only target)
  set(names "")
  foreach(header ${ARGN})
    file(STRINGS "${header}" lines REGEX "^[A-Za-z].*[ *]fray_[a-z0-9_]+\\(")
    list(FILTER lines EXCLUDE REGEX "^static ")
    string(REGEX MATCHALL "fray_[a-z0-9_]+" found "${lines}")
    list(APPEND names ${found})
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(script "${CMAKE_BINARY_DIR}/${target}.map")
  file(CONFIGURE OUTPUT "${script}" CONTENT "FRAY_0 { global: @names@; local: *; };\n" @ONLY)
  target_link_options(${target} PRIVATE "LINKER:--version-script=${script}")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${script}")
endfunction()

function(find_fonts variable)
  find_path(INTER_FOLDER Inter-Medium.otf REQUIRED NO_CMAKE_FIND_ROOT_PATH
            PATHS /usr/share/fonts /usr/local/share/fonts
            PATH_SUFFIXES opentype/inter rsms-inter-fonts inter OTF
            DOC "The folder of the font Inter")
  set(${variable} "${INTER_FOLDER}/Inter-Medium.otf" "${INTER_FOLDER}/Inter-ExtraBold.otf" PARENT_SCOPE)
endfunction()
