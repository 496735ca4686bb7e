//! Finds, checks, lists and samples boards, and handles an error. Run it with `cargo run --example queens`.
//!
//! In a project of your own, depend on `nqueens-core` and write `nqueens_core` for `nqueens`.

use nqueens::{Error, ErrorKind, Puzzle, Solver};

fn main() -> Result<(), Error> {
    let mut puzzle = Puzzle::new(8)?;
    puzzle.place(0, 1)?;
    puzzle.block(1, 3)?;
    let mut solver = Solver::new(puzzle);

    // A solution prints as a board, and is a slice of columns.
    let solution = solver.solution()?;
    solver.puzzle.check(&solution)?;
    println!("{solution}");

    for solution in solver.solutions()? {
        let solution = solution?;
        println!("number {} is {:?}", solver.rank(solution.columns())?, solution.columns());
    }

    // This board has far too many solutions to list, but they can be drawn fairly.
    for solution in Solver::new(Puzzle::new(50)?).samples().take(2) {
        println!("a random solution starts in column {}", solution?[0]);
    }

    // Add clues until one solution is left, and solve that puzzle as a person would.
    solver.generate()?;
    while let Some(step) = solver.next_step()? {
        println!("{step}");
        solver.puzzle.apply(&step)?;
    }

    match Solver::new(Puzzle::new(3)?).solution() {
        Ok(solution) => println!("{solution}"),
        Err(error) if error.kind() == ErrorKind::NoSolution => println!("n = 3: {error}"),
        Err(error) => return Err(error),
    }
    Ok(())
}
