// Prints the seconds in which a range-for, and the C batch call, sum a column of every board of n = 15.
#include <chrono>
#include <cstdio>
#include <nqueens.hpp>

enum { N = 15 };

static long by_range(const nqueens::Solver &solver) {
    long sum = 0;
    for (const auto &columns : solver.solutions()) sum += columns[N - 1];
    return sum;
}

static long by_batches(const nqueens::Solver &solver) {
    static std::uint8_t batch[1 << 16];
    nqueens_iter *iter;
    long sum = 0;
    nqueens_iter_new(solver.get(), &iter);
    for (std::size_t got; nqueens_iter_next(iter, batch, sizeof batch, &got) == NQUEENS_OK && got > 0;)
        for (std::size_t i = 0; i < got; i++) sum += batch[i * N + N - 1];
    nqueens_iter_free(iter);
    return sum;
}

int main() {
    const nqueens::Solver solver = nqueens::Solver(N).set_threads(1);
    long sums[2];
    for (int way = 0; way < 2; way++) {
        const auto start = std::chrono::steady_clock::now();
        sums[way] = (way ? by_batches : by_range)(solver);
        std::printf("%f\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return sums[0] != sums[1];
}
