# cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.18)
project(queens C CXX)

find_package(nqueens 0.1 REQUIRED)
set(LIBRARY nqueens::nqueens CACHE STRING "nqueens::nqueens, nqueens::static or nqueens::small")

add_executable(queens_c c/queens.c)
target_link_libraries(queens_c PRIVATE ${LIBRARY})
add_executable(queens_cpp cpp/queens.cpp)
target_link_libraries(queens_cpp PRIVATE ${LIBRARY})
