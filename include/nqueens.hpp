// libnqueens for C++17, header-only. MIT licence. nqueens.h has the limits and the meaning of each call.
//
//   for (const auto &columns : nqueens::Solver(8).place(0, 0).solutions()) ...
//
// A failure throws nqueens::Error, and a lack of memory std::bad_alloc. With -fno-exceptions both abort,
// as the standard library does; call the C functions on get() to have a status instead.

#ifndef NQUEENS_HPP
#define NQUEENS_HPP

// MSVC gives its standard in _MSVC_LANG, and leaves __cplusplus at 1997.
#if !(defined(__cplusplus) && __cplusplus >= 201703L) && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "nqueens.hpp needs C++17: compile with -std=c++17, or link nqueens::cpp in CMake. Older code can include nqueens.h"
#else

#include "nqueens.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <functional>
#include <iterator>
#include <memory>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define NQUEENS_EXCEPTIONS
#endif

namespace nqueens {

struct Error : std::runtime_error {
    explicit Error(nqueens_status code, const char *cause = nqueens_last_error()) : std::runtime_error(cause), status(code) {}
    nqueens_status status;
};

enum class Order { ascending = NQUEENS_ASCENDING, descending = NQUEENS_DESCENDING, any = NQUEENS_ANY_ORDER };
/// The column of each row's queen.
using Solution = std::vector<int>;
/// A row and a column.
using Square = std::pair<int, int>;
/// The natural logarithm of a count, and one standard error of that.
struct Estimate {
    double ln, error;
    /// Whether the solutions were counted.
    bool is_exact() const { return !(error > 0); }
    /// The count, if they were.
    std::optional<std::uint64_t> exact() const {
        return is_exact() ? std::optional(static_cast<std::uint64_t>(std::llround(std::exp(ln)))) : std::nullopt;
    }
};
enum class Level { any = NQUEENS_ANY_LEVEL, easy, medium, hard, expert };
enum class Rule { only_square = NQUEENS_ONLY_SQUARE, attacks_line, trial, search };
/// As nqueens_step. Rule::only_square places a queen, and the others block the square.
struct Step {
    Rule rule;
    int row, column, line;
    bool line_is_column;
    std::string sentence;
};
/// Every step to a puzzle's one solution.
struct Explanation {
    Level level;
    std::vector<Step> steps;
};
enum class Verdict {
    solution = NQUEENS_SOLUTION,
    wrong = NQUEENS_WRONG,
    unreadable = NQUEENS_UNREADABLE,
    unsolvable = NQUEENS_UNSOLVABLE
};
/// A graded reply. A correct one has an empty reason.
struct Grade {
    Verdict verdict;
    std::string reason;
};
/// A time, given as a number of seconds or as any std::chrono::duration.
struct Seconds {
    Seconds(double seconds) : value(seconds) {}
    template <class Count, class Unit> Seconds(std::chrono::duration<Count, Unit> time) : value(std::chrono::duration<double>(time).count()) {}
    double value;
};
/// Gets the part done, from 0 to 1. To end the call, throw: the exception comes out of it.
using Progress = std::function<void(double)>;

namespace detail {

// Callbacks run on the calling thread, so this is where an exception waits for the C call to return.
// MinGW defines an `inline thread_local` variable in every file, and mishandles thread-local destructors.
inline std::exception_ptr *&thrown() {
    static thread_local std::exception_ptr *waiting = nullptr;
    return waiting;
}

#ifdef NQUEENS_EXCEPTIONS
template <class Failure> [[noreturn]] void fail(const Failure &failure) { throw failure; }

inline int report(double done, void *progress) noexcept {
    try {
        (*static_cast<Progress *>(progress))(done);
        return 0;
    } catch (...) {
        delete std::exchange(thrown(), new (std::nothrow) std::exception_ptr(std::current_exception()));
        return 1;
    }
}
#else
template <class Failure> [[noreturn]] void fail(const Failure &) { std::abort(); }

inline int report(double done, void *progress) noexcept { return (*static_cast<Progress *>(progress))(done), 0; }
#endif

inline void check(nqueens_status status) {
    if (status == NQUEENS_CANCELLED && thrown()) {
        const std::unique_ptr<std::exception_ptr> waiting(std::exchange(thrown(), nullptr));
        std::rethrow_exception(*waiting);
    }
    if (status == NQUEENS_OUT_OF_MEMORY) fail(std::bad_alloc());
    if (status != NQUEENS_OK) fail(Error(status));
}

/// Widens n bytes to ints, in blocks of a fixed length, which compile to vector instructions.
inline void widen(const std::uint8_t *bytes, std::size_t n, int *columns) {
    constexpr std::size_t width = 16;
    int wide[2 * width];
    for (std::size_t i = 0; i < width; i++) wide[i] = bytes[i];
    if (n >= width / 2 && n <= width) {
        std::memcpy(columns, wide, width / 2 * sizeof(int));
        for (std::size_t i = 0; i < width; i++) wide[width + i] = bytes[n - width / 2 + i];
        std::memcpy(columns + n - width / 2, wide + width, width / 2 * sizeof(int));
    } else {
        std::copy_n(bytes, n, columns);
    }
}

inline bool is_solvable(nqueens_status status) {
    if (status != NQUEENS_NO_SOLUTION) check(status);
    return status == NQUEENS_OK;
}

template <class Callback> using HasResult = std::enable_if_t<!std::is_void_v<std::invoke_result_t<Callback &, double>>>;

struct Free {
    void operator()(nqueens_solver *solver) const { nqueens_solver_free(solver); }
    void operator()(nqueens_iter *iter) const { nqueens_iter_free(iter); }
};

} // namespace detail

/// A stream of solutions, to be read once. It may outlive its solver.
/// A solution stays the next one until ++ passes it, so a later begin() goes on where a loop stopped.
class Solutions {
  public:
    struct iterator {
        using iterator_category = std::input_iterator_tag;
        using value_type = Solution;
        using difference_type = std::ptrdiff_t;
        using pointer = const Solution *;
        using reference = const Solution &;

        reference operator*() const { return *current; }
        pointer operator->() const { return &*current; }
        iterator &operator++() { return stream->used_ += stream->size_, load(); }
        iterator operator++(int) {
            iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const iterator &other) const { return current == other.current; }
        bool operator!=(const iterator &other) const { return current != other.current; }
        iterator &load() { return stream->peek(*current) ? *this : (current.reset(), *this); }

        Solutions *stream = nullptr;
        std::optional<Solution> current;
    };

    iterator begin() { return std::move(iterator{this, Solution()}.load()); }
    iterator end() { return {}; }

    /// Gets the next solution and passes it, unless this is the end.
    bool next(Solution &columns) { return peek(columns) && (used_ += size_); }

    /// Passes over so many solutions, by counting them.
    void skip(std::uint64_t solutions) {
        std::size_t held = filled_ > used_ ? (filled_ - used_) / size_ : 0;
        if (solutions < held) held = solutions & SIZE_MAX;
        detail::check(nqueens_iter_skip(iter_.get(), solutions - held));
        used_ += held * size_;
    }

  private:
    friend class Solver;
    Solutions(nqueens_iter *iter, std::size_t size, std::shared_ptr<Progress> progress)
        : iter_(iter), size_(size), progress_(std::move(progress)), batch_(batch_bytes + overread) {}

    bool peek(Solution &columns) {
        if (used_ >= filled_) {
            std::size_t got;
            detail::check(nqueens_iter_next(iter_.get(), batch_.data(), batch_bytes, &got));
            used_ = 0, filled_ = got * size_;
            if (got == 0) return columns.clear(), false;
        }
        if (columns.size() != size_) columns.resize(size_);
        detail::widen(batch_.data() + used_, size_, columns.data());
        return true;
    }

    static constexpr std::size_t batch_bytes = 1 << 13, overread = 32;
    std::unique_ptr<nqueens_iter, detail::Free> iter_;
    std::size_t size_;
    std::shared_ptr<Progress> progress_;
    std::vector<std::uint8_t> batch_;
    std::size_t used_ = 0, filled_ = 0;
};

/// A puzzle and its settings. Edits and settings return the solver, so that they chain. On a temporary they
/// return it by value, so that no reference to it can outlive it.
class [[nodiscard]] Solver {
  public:
    explicit Solver(int n) : Solver([&](auto made) { return nqueens_solver_new(n, made); }, nullptr) {}
    Solver(const Solver &other) : Solver([&](auto made) { return nqueens_solver_clone(other.get(), made); }, other.progress_) {}
    Solver(Solver &&) noexcept = default;
    Solver &operator=(const Solver &other) { return *this = Solver(other); }
    Solver &operator=(Solver &&) noexcept = default;

    static Solver parse(std::string_view text) {
        return Solver([&](auto made) { return nqueens_solver_parse(text.empty() ? "" : text.data(), text.size(), made); }, nullptr);
    }

    nqueens_solver *get() { return solver_.get(); }
    const nqueens_solver *get() const { return solver_.get(); }
    int size() const { return nqueens_size(get()); }
    bool has_queen(int row, int column) const { return (ask<int>(nqueens_square, row, column) & NQUEENS_QUEEN) != 0; }
    bool is_blocked(int row, int column) const { return (ask<int>(nqueens_square, row, column) & NQUEENS_BLOCKED) != 0; }

    Solver &place(int row, int column) & { return change(nqueens_place, row, column); }
    Solver &block(int row, int column) & { return change(nqueens_block, row, column); }
    Solver &clear(int row, int column) & { return change(nqueens_clear, row, column); }
    Solver &generate() & { return change(nqueens_generate); }
    Solver &set_threads(int threads) & { return change(nqueens_set_threads, threads); }
    Solver &set_order(Order order) & { return change(nqueens_set_order, static_cast<int>(order)); }
    Solver &set_unique(bool unique = true) & { return change(nqueens_set_unique, unique); }
    Solver &set_seed(std::uint64_t seed) & { return change(nqueens_set_seed, seed); }
    Solver &set_level(Level level) & { return change(nqueens_set_level, static_cast<int>(level)); }
    Solver &set_shard(std::uint32_t index, std::uint32_t shards) & { return change(nqueens_set_shard, index, shards); }
    Solver &set_split(const std::string &name) & { return change(nqueens_set_split, name.c_str()); }
    Solver &set_memory(std::size_t bytes_per_thread) & { return change(nqueens_set_memory, bytes_per_thread); }
    Solver &set_timeout(Seconds limit) & { return change(nqueens_set_timeout, limit.value); }
    Solver &set_progress(Progress progress) & {
        progress_ = progress ? std::make_shared<Progress>(std::move(progress)) : nullptr;
        return change(nqueens_set_progress, progress_ ? detail::report : nullptr, progress_.get());
    }

    /// A callback's result would be ignored, so one that has a result does not compile. To cancel, throw.
    template <class Callback, class = detail::HasResult<Callback>> void set_progress(Callback) & = delete;
    template <class Callback, class = detail::HasResult<Callback>> void set_progress(Callback) && = delete;

    Solver place(int row, int column) && { return std::move(place(row, column)); }
    Solver block(int row, int column) && { return std::move(block(row, column)); }
    Solver clear(int row, int column) && { return std::move(clear(row, column)); }
    Solver generate() && { return std::move(generate()); }
    Solver set_threads(int threads) && { return std::move(set_threads(threads)); }
    Solver set_order(Order order) && { return std::move(set_order(order)); }
    Solver set_unique(bool unique = true) && { return std::move(set_unique(unique)); }
    Solver set_seed(std::uint64_t seed) && { return std::move(set_seed(seed)); }
    Solver set_level(Level level) && { return std::move(set_level(level)); }
    Solver set_shard(std::uint32_t index, std::uint32_t shards) && { return std::move(set_shard(index, shards)); }
    Solver set_split(const std::string &name) && { return std::move(set_split(name)); }
    Solver set_memory(std::size_t bytes_per_thread) && { return std::move(set_memory(bytes_per_thread)); }
    Solver set_timeout(Seconds limit) && { return std::move(set_timeout(limit)); }
    Solver set_progress(Progress progress) && { return std::move(set_progress(std::move(progress))); }

    std::uint64_t count() const { return ask<std::uint64_t>(nqueens_count); }
    std::uint64_t count_up_to(std::uint64_t most) const { return ask<std::uint64_t>(nqueens_count_up_to, most); }
    std::uint64_t rank(const Solution &columns) const { return ask<std::uint64_t>(nqueens_rank, columns.data(), columns.size()); }
    Solutions solutions() const { return Solutions(ask<nqueens_iter *>(nqueens_iter_new), width(), progress_); }

    /// Whether the columns solve the puzzle. If not, nqueens_last_error says why.
    [[nodiscard]] bool check(const Solution &columns) const { return detail::is_solvable(nqueens_check(get(), columns.data(), columns.size())); }

    std::optional<Solution> find() const {
        Solution columns(width());
        if (!detail::is_solvable(nqueens_find(get(), columns.data(), columns.size()))) return std::nullopt;
        return columns;
    }

    std::optional<Estimate> estimate(double goal = 0.01) const {
        Estimate found{};
        if (!detail::is_solvable(nqueens_estimate(get(), goal, &found.ln, &found.error))) return std::nullopt;
        return found;
    }

    /// With no solution there are none.
    std::vector<Solution> sample(std::size_t boards = 1) const {
        if (size() > NQUEENS_MAX_ESTIMATE_N) estimate(); // It fails at once, with the library's own cause.
        if (boards > Solution().max_size() / width() - 1) detail::fail(std::bad_alloc());
        Solution columns(boards * width() + 1);
        std::vector<Solution> drawn;
        if (!detail::is_solvable(nqueens_sample(get(), columns.data(), columns.size() - 1))) return drawn;
        for (const int *board = columns.data(); drawn.size() < boards; board += width()) drawn.emplace_back(board, board + width());
        return drawn;
    }

    /// By rows, 1 where some solution has a queen. With no solution all are 0.
    std::vector<std::uint8_t> hints() const {
        if (size() > widest_hints) detail::fail(Error(NQUEENS_TOO_LARGE, "n is too large for hints, whose n * n squares must fit an int"));
        std::vector<std::uint8_t> possible(width() * width());
        detail::is_solvable(nqueens_hints(get(), possible.data(), possible.size()));
        return possible;
    }

    /// By rows.
    std::vector<std::uint64_t> count_by_square() const {
        if (size() > NQUEENS_MAX_WIDE_LIST_N) solutions(); // It fails at once, with the library's own cause.
        std::vector<std::uint64_t> counts(width() * width());
        detail::check(nqueens_count_by_square(get(), counts.data(), counts.size()));
        return counts;
    }

    std::vector<Square> blame() const {
        std::vector<int> numbers(2 * width());
        return pairs(numbers, ask<std::size_t>(nqueens_blame, numbers.data(), numbers.size()));
    }

    Level level() const { return static_cast<Level>(ask<int>(nqueens_level)); }

    /// None if the puzzle is solved. Any other reason why there is no step is an Error.
    std::optional<Step> next_step() const {
        nqueens_step step;
        const nqueens_status status = nqueens_next_step(get(), &step);
        if (status == NQUEENS_SOLVED) return std::nullopt;
        detail::check(status);
        char sentence[NQUEENS_STEP_TEXT_SIZE];
        detail::check(nqueens_step_text(&step, sentence, sizeof sentence, nullptr));
        return Step{static_cast<Rule>(step.rule), step.row, step.column, step.line, step.line_is_column != 0, sentence};
    }

    Explanation explain() const {
        Explanation explanation{level(), {}};
        Solver copy = *this;
        while (const auto step = copy.next_step()) {
            copy.change(step->rule == Rule::only_square ? nqueens_place : nqueens_block, step->row, step->column);
            explanation.steps.push_back(*step);
        }
        return explanation;
    }

    /// A copy, turned into the least of its rotations and reflections.
    Solver canonical() const { return std::move(Solver(*this).change(nqueens_canonical)); }

    /// As nqueens_grade. A wrong or unreadable reply is a verdict, and no exception.
    Grade grade(std::string_view reply, const std::optional<std::string> &after = std::nullopt) const {
        const int verdict = ask<int>(nqueens_grade, reply.empty() ? "" : reply.data(), reply.size(), after ? after->c_str() : nullptr);
        return Grade{static_cast<Verdict>(verdict), nqueens_last_error()};
    }

    std::vector<Square> queens() const { return squares(NQUEENS_QUEEN); }
    std::vector<Square> blocked() const { return squares(NQUEENS_BLOCKED); }

    /// The puzzle, or a solution of it, as "board", "columns", "pairs", "json", "jsonl" or "svg".
    std::string write(const std::string &format = "board", const std::optional<Solution> &solution = std::nullopt) const {
        const int none = 0, *columns = !solution ? nullptr : solution->empty() ? &none : solution->data();
        const std::size_t length = solution ? solution->size() : 0;
        std::string text(ask<std::size_t>(nqueens_write, columns, length, format.c_str(), nullptr, std::size_t{0}), ' ');
        ask<std::size_t>(nqueens_write, columns, length, format.c_str(), text.data(), text.size() + 1);
        return text;
    }

  private:
    static constexpr int widest_hints = 46340;

    static std::vector<Square> pairs(const std::vector<int> &numbers, std::size_t count) {
        std::vector<Square> squares(count);
        for (std::size_t i = 0; i < count; i++) squares[i] = {numbers[2 * i], numbers[2 * i + 1]};
        return squares;
    }

    std::vector<Square> squares(int mark) const {
        std::vector<int> numbers(2 * ask<std::size_t>(nqueens_squares, mark, nullptr, std::size_t{0}));
        return pairs(numbers, ask<std::size_t>(nqueens_squares, mark, numbers.data(), numbers.size()));
    }

    template <class Make> Solver(Make make, std::shared_ptr<Progress> progress) : progress_(std::move(progress)) {
        nqueens_solver *made;
        detail::check(make(&made));
        solver_.reset(made);
    }

    template <class Call, class... Arguments> Solver &change(Call call, Arguments... arguments) {
        detail::check(call(get(), arguments...));
        return *this;
    }

    template <class Answer, class Call, class... Arguments> Answer ask(Call call, Arguments... arguments) const {
        Answer answer{};
        detail::check(call(get(), arguments..., &answer));
        return answer;
    }

    std::size_t width() const { return static_cast<std::size_t>(size()); }

    std::unique_ptr<nqueens_solver, detail::Free> solver_;
    std::shared_ptr<Progress> progress_;
};

inline std::uint64_t count(int n) { return Solver(n).count(); }

/// Every board as its rows, in the problem statement's order: n = 4 starts with ".Q..".
inline std::vector<std::vector<std::string>> solve_n_queens(int n) {
    std::vector<std::vector<std::string>> boards;
    for (const Solution &columns : Solver(n).set_threads(1).solutions()) {
        auto &rows = boards.emplace_back(columns.size(), std::string(columns.size(), '.'));
        for (std::size_t row = 0; row < rows.size(); row++) rows[row][static_cast<std::size_t>(columns[row])] = 'Q';
    }
    return boards;
}

} // namespace nqueens

#undef NQUEENS_EXCEPTIONS

#endif // C++17
#endif // NQUEENS_HPP
