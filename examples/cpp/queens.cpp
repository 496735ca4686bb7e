// c++ -std=c++17 queens.cpp $(pkg-config --cflags --libs nqueens)
#include <nqueens.h>

#include <cerrno>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <system_error>
#include <vector>

template <auto release> struct Deleter {
    template <class T> void operator()(T *pointer) const { release(pointer); }
};
using Boards = std::unique_ptr<char **[], Deleter<freeNQueens>>;
using Solver = std::unique_ptr<nqueens_solver, Deleter<nqueens_solver_free>>;
using Iter = std::unique_ptr<nqueens_iter, Deleter<nqueens_iter_free>>;

static void check(nqueens_status status) {
    if (status != NQUEENS_OK) throw std::runtime_error(nqueens_last_error());
}

static void print_boards(int n) {
    int size;
    const Boards boards{solveNQueens(n, &size)};
    if (!boards) throw std::system_error(errno, std::generic_category(), "solveNQueens");
    for (int i = 0; i < size; i++)
        for (int row = 0; row < n; row++) std::cout << boards[i][row] << (row + 1 < n ? ' ' : '\n');
}

static Solver make_solver(int n) {
    nqueens_solver *solver;
    check(nqueens_solver_new(n, &solver));
    return Solver{solver};
}

// Calls visit with the n columns of each solution.
template <class Visit> static void for_each_solution(const Solver &solver, Visit visit) {
    nqueens_iter *raw;
    check(nqueens_iter_new(solver.get(), &raw));
    const Iter iter{raw};
    const size_t n = nqueens_size(solver.get());
    std::vector<uint8_t> batch(1024 * n);
    for (size_t solutions = 1; solutions > 0;) {
        check(nqueens_iter_next(iter.get(), batch.data(), batch.size(), &solutions));
        for (size_t i = 0; i < solutions; i++) visit(&batch[i * n]);
    }
}

int main() try {
    print_boards(4);
    const Solver solver = make_solver(12);
    uint64_t count, streamed = 0, in_corner = 0;
    check(nqueens_count(solver.get(), &count));
    for_each_solution(solver, [&](const uint8_t *columns) {
        streamed++;
        in_corner += columns[0] == 0;
    });
    std::cout << "counted " << count << "\nstreamed " << streamed << ", " << in_corner << " from the corner\n";
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
