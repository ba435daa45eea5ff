# The game for a browser. scripts/build-web drives this with Emscripten.
cmake_minimum_required(VERSION 3.22)
project(fray-web LANGUAGES C CXX)
include(../cmake/sources.cmake)

set(SOURCES "" CACHE PATH "What scripts/fetch-web-sources gathered")
# emcc takes longer to start than Clang does to compile most files, so Clang is called with the flags that emcc would add.
string(REPLACE "emcc" "em-config" EM_CONFIG "${CMAKE_C_COMPILER}")
execute_process(COMMAND "${EM_CONFIG}" CLANG_ADD_VERSION OUTPUT_VARIABLE version OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
execute_process(COMMAND "${CMAKE_C_COMPILER}" --cflags OUTPUT_VARIABLE flags OUTPUT_STRIP_TRAILING_WHITESPACE)
find_program(CLANG clang-${version} NO_CMAKE_FIND_ROOT_PATH)
if(CLANG AND flags)
  set(CMAKE_C_COMPILE_OBJECT "${CLANG} ${flags} <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
add_compile_definitions(_DEFAULT_SOURCE)
add_compile_options(-O2 -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -ffp-contract=off -fno-math-errno)

file(GLOB bullet "${SOURCES}/bullet/src/bt*All.cpp")
file(GLOB webp "${SOURCES}/libwebp/src/dec/*.c" "${SOURCES}/libwebp/src/dsp/*.c" "${SOURCES}/libwebp/src/utils/*.c")
list(FILTER webp EXCLUDE REGEX "(enc|cost|ssim|_mips|_msa|_neon|_sse)[a-z0-9_]*\\.c$")
file(GLOB meshopt "${SOURCES}/meshoptimizer/src/*codec.cpp" "${SOURCES}/meshoptimizer/src/vertexfilter.cpp")
file(GLOB zlib "${SOURCES}/zlib/*.c")
list(FILTER zlib EXCLUDE REGEX "/gz[a-z]*\\.c$")
add_library(libraries STATIC ${bullet} ${webp} ${meshopt} ${zlib} "${SOURCES}/cjson/cJSON.c" headers.c)
foreach(folder include bullet/src cjson libwebp libwebp/src meshoptimizer/src zlib)
  target_include_directories(libraries SYSTEM PUBLIC "${SOURCES}/${folder}")
endforeach()
# The auto-vectoriser miscompiles Bullet.
target_compile_options(libraries PRIVATE -w -fno-vectorize -fno-slp-vectorize -fno-exceptions)
target_compile_definitions(libraries PRIVATE MESHOPTIMIZER_NO_SIMD)
set_source_files_properties(../src/physics/bullet.cpp PROPERTIES COMPILE_OPTIONS "-fno-vectorize;-fno-slp-vectorize")

room_sources(game base voxel formats solid body creature gear structure scene dynamics world arena sandbox server
             render ui audio view workshop/editor client)
list(FILTER game EXCLUDE REGEX "/src/server/public/")
file(GLOB web CONFIGURE_DEPENDS ../src/*/web/*.c ../src/cli/*.c)
add_executable(fray ${game} ${web} ../src/physics/bullet.cpp ../src/net/codec.c ../src/net/form.c ../src/platform/input.c
               ../src/platform/keys.c ../src/workshop/measures.c)
file(GLOB bodies CONFIGURE_DEPENDS ../assets/bodies/*.body)
file(GLOB shaders CONFIGURE_DEPENDS ../shaders/*.glsl)
find_fonts(fonts)
embed(fray bodies ${bodies})
embed(fray shaders ${shaders})
embed(fray fonts ${fonts})
target_include_directories(fray PRIVATE ../include ../src "${CMAKE_BINARY_DIR}")
target_compile_options(fray PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
target_link_libraries(fray PRIVATE libraries -lopenal)
target_link_options(fray PRIVATE -O1 -g0 "SHELL:--js-library ${CMAKE_CURRENT_SOURCE_DIR}/library.js"
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sINVOKE_RUN=0 -sASSERTIONS=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=128MB -sTOTAL_STACK=8MB -sABORTING_MALLOC=0
  -sEXPORTED_FUNCTIONS=_main,_page_run_line,_page_settle -sEXPORTED_RUNTIME_METHODS=FS,callMain,ccall)
set_target_properties(fray PROPERTIES LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/library.js")
