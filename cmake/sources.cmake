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

function(find_fonts variable)
  find_path(INTER_FOLDER Inter-Medium.otf REQUIRED NO_CMAKE_FIND_ROOT_PATH
            PATHS /usr/share/fonts /usr/local/share/fonts
            PATH_SUFFIXES opentype/inter rsms-inter-fonts inter OTF
            DOC "The folder of the font Inter")
  set(${variable} "${INTER_FOLDER}/Inter-Medium.otf" "${INTER_FOLDER}/Inter-ExtraBold.otf" PARENT_SCOPE)
endfunction()
