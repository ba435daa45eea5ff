# Unit tests are cmocka programs, scenes are console scripts, and the rest drive the real program from the shell.
# Tests labelled "soak" do much more when FRAY_SOAK is set. Status 77 means that ../shared/data is absent.
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  return()
endif()

function(fray_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200)
  if(FRAY_SANITIZE)
    # Up to gcc 13, the leak check misreads a driver's thread-local block that happens to start 16 bytes into a page,
    # and crashes (google/sanitizers#1322). Unwatched, those blocks are still scanned, as the loader's.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT
      "ASAN_OPTIONS=intercept_tls_get_addr=0;LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0")
  endif()
endfunction()

add_library(test_support STATIC unit/support.c unit/network.c unit/caller.c unit/solids.c unit/creatures.c unit/models.c unit/hunt.c unit/viewer.c unit/sheets.c)
target_link_libraries(test_support PUBLIC fray_client PkgConfig::CMOCKA)

add_library(keep_libraries OBJECT keep_libraries.c)
if(FRAY_SANITIZE)
  target_sources(fray PRIVATE $<TARGET_OBJECTS:keep_libraries>)
  target_link_libraries(test_support INTERFACE $<TARGET_OBJECTS:keep_libraries>)
endif()

file(GLOB units CONFIGURE_DEPENDS unit/test_*.c)
foreach(source IN LISTS units)
  get_filename_component(program "${source}" NAME_WE)
  string(REPLACE "test_" "unit/" name "${program}")
  add_executable(${program} "${source}")
  target_link_libraries(${program} PRIVATE test_support)
  if(program MATCHES "^test_(window|workshop)$")
    target_link_options(${program} PRIVATE -Wl,--wrap=renderer_draw)
    string(LENGTH ${program} display) # Each looks for a free one from a number of its own.
    fray_test(${name} xvfb-run -n ${display}0 -a -s "-screen 0 1280x720x24" $<TARGET_FILE:${program}>)
  else()
    fray_test(${name} ${program})
  endif()
endforeach()
target_compile_definitions(test_meshy PRIVATE FRAY_PROGRAM="$<TARGET_FILE:fray>")
target_link_options(test_window PRIVATE -Wl,--wrap=fray_fresh_seed)
target_link_options(test_touch PRIVATE -Wl,--wrap=window_is_browser)
target_link_options(test_forge PRIVATE -Wl,--wrap=ui_text,--wrap=ui_print)
target_link_options(test_moderation PRIVATE -Wl,--wrap=enet_host_service)
target_link_options(test_memory PRIVATE -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc)
set_tests_properties(unit/accounts unit/moderation unit/town unit/workshop unit/trains unit/swarm unit/millipede unit/modes unit/liquid unit/rotation unit/classes unit/city unit/structure unit/grid unit/creature unit/field unit/vox unit/fracture unit/street unit/formats unit/move unit/ragdoll unit/island unit/matches unit/online unit/real_maps unit/music unit/renderer unit/frames unit/potato PROPERTIES LABELS soak)

file(GLOB scenes CONFIGURE_DEPENDS scenes/*.txt)
foreach(scene IN LISTS scenes)
  get_filename_component(name "${scene}" NAME_WE)
  fray_test(scene/${name} fray run "tests/scenes/${name}.txt")
endforeach()

foreach(name cli gear layers play public server site together workshop)
  fray_test(shell/${name} "${CMAKE_CURRENT_SOURCE_DIR}/shell/${name}.sh" $<TARGET_FILE:fray>)
endforeach()
if(NOT FRAY_SANITIZE)
  fray_test(shell/library "${CMAKE_CURRENT_SOURCE_DIR}/shell/library.sh" $<TARGET_FILE:fray>)
endif()
# What `make test-threads` runs: jobs, the web's thread, and the workers for accounts, mail and Agones.
set(threaded base fracture matches street structure accounts gate service websocket)
list(TRANSFORM threaded PREPEND test_ OUTPUT_VARIABLE programs)
list(TRANSFORM threaded PREPEND unit/)
add_custom_target(threaded_tests)
add_dependencies(threaded_tests fray fray-server ${programs})
set_property(TEST ${threaded} shell/public shell/server shell/site APPEND PROPERTY LABELS threads)
# These keep time with a real window, so nothing else may take their cores.
set_tests_properties(shell/play shell/together PROPERTIES RUN_SERIAL ON)

# Compiled here too, so that they cannot rot and so that clang-tidy knows their flags.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/fuzz_*.c ../examples/*.c)
add_library(fuzz_objects OBJECT ${fuzzers})
target_link_libraries(fuzz_objects PRIVATE fray_client)
