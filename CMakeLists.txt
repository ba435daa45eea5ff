cmake_minimum_required(VERSION 3.22)
project(fray VERSION 0.1.0 LANGUAGES C CXX)

option(FRAY_WERROR "Treat warnings as errors" OFF)
option(FRAY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FRAY_SERVER_ONLY "Build only what needs no graphics or sound library" OFF)
option(FRAY_FUZZ "Build only the libFuzzer targets; needs clang" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

add_compile_definitions(_DEFAULT_SOURCE)
# Fused multiply-adds would make results depend on what the optimiser chose.
add_compile_options(-Wall -Wextra -Wshadow $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes> -Wvla -ffp-contract=off -fno-math-errno)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-mpopcnt)
endif()
if(FRAY_WERROR)
  add_compile_options(-Werror)
endif()
if(FRAY_SANITIZE OR FRAY_FUZZ)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -O1)
  add_link_options(-fsanitize=address,undefined)
endif()
if(FRAY_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(FILES REQUIRED IMPORTED_TARGET zlib libcjson libxxhash inih stb libwebp)
find_library(MESHOPTIMIZER meshoptimizer REQUIRED)
pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)
pkg_check_modules(HOSTING REQUIRED IMPORTED_TARGET libenet libwebsockets)

# The sources in some folders of src/.
function(room_sources variable)
  list(TRANSFORM ARGN REPLACE "(.+)" "src/\\1/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/src/[a-z]+/web/")
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Builds files into a target, declared in "embedded/NAME.h".
function(embed target name)
  set(output "${CMAKE_BINARY_DIR}/embedded/${name}")
  string(REPLACE ";" "|" files "${ARGN}")
  add_custom_command(
    OUTPUT "${output}.c" "${output}.h"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DFILES=${files}" -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    DEPENDS ${ARGN} cmake/embed.cmake
    VERBATIM)
  target_sources(${target} PRIVATE "${output}.c" "${output}.h")
endfunction()

# libfray: matter that breaks, with no window or renderer.
room_sources(library base voxel formats solid body creature gear structure scene)
add_library(fray_objects OBJECT ${library})
target_include_directories(fray_objects PUBLIC include src)
target_link_libraries(fray_objects PUBLIC PkgConfig::FILES ${MESHOPTIMIZER} Threads::Threads m)
add_library(fray_static STATIC)
target_link_libraries(fray_static PUBLIC fray_objects)
set_target_properties(fray_static PROPERTIES OUTPUT_NAME fray)

# libfray-dynamics: all that needs Bullet.
room_sources(dynamics dynamics)
add_library(fray_dynamics_objects OBJECT ${dynamics} src/physics/bullet.cpp)
target_include_directories(fray_dynamics_objects PUBLIC include src)
target_link_libraries(fray_dynamics_objects PUBLIC PkgConfig::BULLET)
add_library(fray_dynamics_static STATIC)
target_link_libraries(fray_dynamics_static PUBLIC fray_dynamics_objects fray_static)
set_target_properties(fray_dynamics_static PROPERTIES OUTPUT_NAME fray-dynamics)

set_target_properties(fray_objects fray_dynamics_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(fray_objects PRIVATE -fno-semantic-interposition)

# The rules and the host, which need no graphics or sound.
room_sources(rules world arena sandbox net server)
add_library(fray_rules STATIC ${rules})
file(GLOB bodies CONFIGURE_DEPENDS assets/bodies/*.body)
embed(fray_rules bodies ${bodies})
target_include_directories(fray_rules PRIVATE "${CMAKE_BINARY_DIR}")
target_link_libraries(fray_rules PUBLIC fray_dynamics_static PkgConfig::HOSTING)

if(FRAY_FUZZ)
  add_subdirectory(tests/fuzz)
  return()
endif()

add_library(fray_shared SHARED)
target_link_libraries(fray_shared PUBLIC fray_objects)
set_target_properties(fray_shared PROPERTIES OUTPUT_NAME fray)
add_library(fray_dynamics_shared SHARED)
target_link_libraries(fray_dynamics_shared PUBLIC fray_dynamics_objects fray_shared)
set_target_properties(fray_dynamics_shared PROPERTIES OUTPUT_NAME fray-dynamics INSTALL_RPATH "$ORIGIN")
set_target_properties(fray_shared fray_dynamics_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

add_executable(fray-server src/cli/server/main.c src/cli/arguments.c src/platform/process.c)
target_link_libraries(fray-server PRIVATE fray_rules)
include(cmake/install.cmake)
if(FRAY_SERVER_ONLY)
  return()
endif()

pkg_check_modules(MEDIA REQUIRED IMPORTED_TARGET sdl2 egl glesv2 openal cglm libcurl)
find_path(INTER_FOLDER Inter-Medium.otf REQUIRED
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES opentype/inter rsms-inter-fonts inter OTF
          DOC "The folder of the font Inter")
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)

room_sources(client platform render ui audio view workshop client)
add_library(fray_client STATIC ${client})
embed(fray_client shaders ${shaders})
embed(fray_client fonts "${INTER_FOLDER}/Inter-Medium.otf" "${INTER_FOLDER}/Inter-ExtraBold.otf")
target_include_directories(fray_client PRIVATE "${CMAKE_BINARY_DIR}")
target_link_libraries(fray_client PUBLIC fray_rules PkgConfig::MEDIA)

file(GLOB cli CONFIGURE_DEPENDS src/cli/*.c src/cli/gear/*.c)
add_executable(fray ${cli})
target_link_libraries(fray PRIVATE fray_client)
install(TARGETS fray)

enable_testing()
add_subdirectory(tests)
