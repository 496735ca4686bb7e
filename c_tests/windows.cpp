// Linked with wrapper.cpp, so that two files include nqueens.hpp. Here it follows windows.h, whose min and max are macros.
#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <vector>
#ifdef _WIN32
#undef NOMINMAX
#include <windows.h>
#endif
#include <nqueens.hpp>

std::uint64_t count_in_another_file(int n) { return nqueens::count(n); }
