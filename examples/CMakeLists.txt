# Builds the examples against an installed Fray:
#   cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build-examples
cmake_minimum_required(VERSION 3.22)
project(fray_examples C)

find_package(fray 0.1 REQUIRED)

foreach(name undermine blast_wall own_physics topple rat fell_tower)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE fray::fray)
endforeach()
target_link_libraries(topple PRIVATE fray::dynamics)
