# cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.18)
project(queens C CXX)

find_package(nqueens 0.4 REQUIRED)

# For the static library, link nqueens::static instead.
add_executable(queens_c c/queens.c)
target_link_libraries(queens_c PRIVATE nqueens::nqueens)

# This target also asks for C++17, which nqueens.hpp needs.
add_executable(queens_cpp cpp/queens.cpp)
target_link_libraries(queens_cpp PRIVATE nqueens::cpp)
