// Every member of nqueens.hpp.
#include <cstdio>
#include <cstdlib>
#include <nqueens.hpp>

#define CHECK(claim) if (!(claim)) std::fprintf(stderr, "line %d: %s\n", __LINE__, #claim), std::exit(1)

#ifdef __cpp_exceptions
template <class Thrown, class Work> static bool throws(Work work) {
    try {
        work();
    } catch (const Thrown &) {
        return true;
    }
    return false;
}
#endif

// So `auto &solver = Solver(8).place(0, 1);` does not compile.
static_assert(std::is_same_v<decltype(nqueens::Solver(8).place(0, 1).set_unique()), nqueens::Solver>);

static int paged_by_ten(nqueens::Solutions stream) {
    int seen = 0;
    for (int page = 0; page < 20; page++)
        for (auto next = stream.begin(); next != stream.end() && seen < 10 * (page + 1); ++next) seen++;
    return seen;
}

int main() {
    using namespace nqueens;
    CHECK(solve_n_queens(4)[0] == (std::vector<std::string>{".Q..", "...Q", "Q...", "..Q."}) && solve_n_queens(3).empty());
    CHECK(Solver(8).set_unique().count() == 12 && Solver(8).set_timeout(60).count_up_to(5) == 5 && Solver(8).count_by_square()[3] == 18);
    CHECK(Solver(8).set_split("colour-1").set_memory(1 << 23).set_shard(1, 3).count() == 36);
    CHECK(Solver(40).set_seed(3).generate().count() == 1 && !Solver(3).find());

    Solver solver = Solver::parse("6"), copy = solver;
    solver.place(0, 1).block(5, 5);
    CHECK(solver.has_queen(0, 1) && solver.is_blocked(5, 5) && !copy.has_queen(0, 1) && solver.hints()[9]);
    CHECK(solver.find() == (Solution{1, 3, 5, 0, 2, 4}) && solver.check(*solver.find()) && !solver.check({0, 1, 2, 3, 4, 5}));
    CHECK(solver.place(1, 1).blame().size() == 1 && solver.clear(1, 1).count() == 1);
    Solutions rest = copy.set_order(Order::descending).solutions();
    rest.skip(1);
    const std::vector<Solution> three(rest.begin(), rest.end());
    CHECK(three.size() == 3 && copy.rank(three[2]) == 3);

    CHECK(Solver(8).estimate()->error == 0 && Solver(20).estimate(0.1)->ln > 24 && !Solver(3).estimate() && Solver(3).sample().empty());
    CHECK(Solver(40).check(Solver(40).sample(3).at(2)));
    const Explanation hard = Solver(9).set_level(Level::hard).generate().explain();
    CHECK(hard.level == Level::hard && hard.steps.back().rule == Rule::only_square && !Solver(1).place(0, 0).next_step());
    CHECK(Solver(4).place(0, 1).next_step()->sentence == "Row 1 has one open square left, so its queen goes in column 3.");
    CHECK(paged_by_ten(Solver(8).solutions()) == 92);
    for (int n : {7, 8, 13, 16, 17}) {
        const Solver plain(n);
        Solutions stream = plain.solutions();
        Solution next;
        CHECK(plain.rank(*stream.begin()) == 0 && stream.next(next) && plain.rank(next) == 0);
        stream.skip(n < 13 ? 30 : 5000);
        CHECK(plain.rank(*stream.begin()) == (n < 13 ? 31u : 5001u));
    }
    CHECK(solver.queens() == (std::vector<Square>{{0, 1}}) && solver.blocked().size() == 1 && copy.queens().empty());
    CHECK(Solver::parse(solver.write()).is_blocked(5, 5) && solver.write("columns", solver.find()) == "1 3 5 0 2 4\n");
    CHECK(Solver::parse(R"({"n":8,"queens":[[6,7]]})").canonical().write("jsonl") == "{\"n\":8,\"queens\":[[0,1]]}\n");
    CHECK(Solver(4).grade("So: 1, 3, 0, and 2", "So:").verdict == Verdict::solution && Solver(14).estimate()->exact() == 365596u);
    CHECK(Solver(3).grade("Answer: no solution").verdict == Verdict::unsolvable);
    CHECK(Solver(4).grade("0 1 2 3").reason.find("diagonal") != std::string::npos && Solver(4).grade({}).verdict == Verdict::unreadable);

#ifdef __cpp_exceptions
    CHECK(throws<Error>([] { Solver(100000000).hints(); }) && throws<Error>([] { Solver(100000000).count_by_square(); }));
    CHECK(throws<Error>([] { Solver(0); }) && throws<Error>([] { count(33); }) && throws<Error>([] { (void)Solver::parse({}); }));
    CHECK(throws<Error>([] { Solver(8).explain(); }) && throws<Error>([] { Solver(8).next_step(); }));
    for (const Seconds limit : {Seconds(0.01), Seconds(std::chrono::milliseconds(10))}) {
        nqueens_status status = NQUEENS_OK;
        try {
            Solver(32).set_timeout(limit).count();
        } catch (const Error &error) {
            status = error.status;
        }
        CHECK(status == NQUEENS_TIMED_OUT && std::strstr(nqueens_last_error(), "10ms"));
    }
    copy = Solver(30).set_progress([](double) { throw 7; });
    CHECK(throws<int>([&] { copy.count(); }));
    Solutions outlives = [&] { return copy; }().solutions();
    copy.set_progress(nullptr);
    CHECK(throws<int>([&] { outlives.skip(1ull << 60); }));
#endif
}
