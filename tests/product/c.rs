//! Compiles the programs in `c_tests/` with the cc crate, and runs them against the built shared library.

use nqueens::Backend;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

/// The library beside the program that `make test-all` names. Otherwise it is the one beside the tests, since the copy
/// one level up may be stale.
fn library() -> PathBuf {
    let beside = std::env::var_os("NQUEENS").map_or_else(|| std::env::current_exe().unwrap(), PathBuf::from);
    beside.with_file_name("libnqueens.so")
}

struct Program(TempDir);

impl Program {
    fn new(name: &str, standard: &str) -> Self {
        Self::with_flags(name, standard, &[])
    }

    fn with_flags(name: &str, standard: &str, flags: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        std::os::unix::fs::symlink(library(), folder.path().join("libnqueens.so.0")).unwrap();
        let is_cpp = standard.contains("++");
        let mut build = cc::Build::new();
        build.target(env!("NQUEENS_BUILD_TARGET")).host(env!("NQUEENS_BUILD_HOST")).opt_level(1).debug(false);
        build.cargo_metadata(false).out_dir(&folder).cpp(is_cpp).std(standard).include("include");
        build.warnings(true).warnings_into_errors(true).flag("-pedantic-errors");
        let mut compile = build.get_compiler().to_command();
        let source = format!("c_tests/{name}.{}", if name == "wrapper" { "cpp" } else { "c" });
        compile.args(["-x", if is_cpp { "c++" } else { "c" }, &source, "-x", "none"]);
        compile.args(flags);
        if name != "unload" {
            compile.arg(library());
        }
        succeed(compile.args(["-pthread", "-ldl", "-lm", "-o"]).arg(folder.path().join("program")));
        Self(folder)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(self.0.path().join("program"));
        command.env("LD_LIBRARY_PATH", self.0.path());
        command
    }
}

/// Returns the standard output. Anything on standard error is a failure.
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && errors.is_empty(), "{command:?}: {}\n{errors}", output.status);
    String::from_utf8(output.stdout).unwrap()
}

fn passes_silently(name: &str) {
    assert_eq!(succeed(&mut Program::new(name, "c11").command()), "");
}

fn passes_on_every_backend(name: &str) {
    let program = Program::new(name, "c11");
    for backend in Backend::available().map(Backend::name) {
        assert_eq!(
            succeed(program.command().env("NQUEENS_BACKEND", backend).env("EXPECTED_BACKEND", backend)),
            ""
        );
    }
}

#[test]
fn the_legacy_call_keeps_its_contract() {
    passes_on_every_backend("legacy");
}

#[test]
fn the_solver_keeps_its_contract() {
    passes_on_every_backend("solver");
}

#[test]
fn a_program_for_the_first_release_still_builds_and_runs() {
    for flag in ["-DWITH_HEADER", "-UWITH_HEADER"] {
        succeed(&mut Program::with_flags("released", "c11", &[flag]).command());
    }
}

#[test]
fn misuse_gets_a_status_and_a_cause() {
    passes_silently("misuse");
}

#[test]
fn a_result_past_the_address_limit_is_enomem() {
    passes_silently("address_limit");
}

#[test]
#[ignore = "slow"]
fn the_legacy_call_fits_what_a_busy_machine_has_left() {
    passes_silently("busy_machine");
}

#[test]
fn a_caller_with_its_own_prototype_links_as_c_and_as_cpp() {
    let [c, cpp] =
        ["c89", "c++98"].map(|standard| succeed(&mut Program::new("old_caller", standard).command()));
    assert!(c == cpp && c.contains("n = 4: 2\n..Q.\n"));
}

#[test]
#[ignore = "slow"]
fn the_legacy_call_sorts_n_16_with_or_without_extra_memory() {
    passes_silently("sorted");
}

#[test]
fn any_allocation_may_fail() {
    assert_eq!(succeed(Program::new("faults", "c11").command().arg("short")), "");
}

#[test]
#[ignore = "slow"]
fn any_allocation_of_a_long_call_may_fail() {
    passes_silently("faults");
}

#[test]
fn threads_small_stacks_and_fork_are_safe() {
    passes_silently("hosts");
}

#[test]
fn a_call_leaves_its_thread_as_it_found_it() {
    passes_silently("guests");
}

#[test]
fn answers_are_right_when_no_thread_can_start() {
    passes_silently("no_threads");
}

#[test]
fn unloading_leaves_memory_flat() {
    passes_silently("unload");
}

#[test]
fn the_header_suits_old_and_new_c_and_cpp() {
    for standard in ["c89", "c11", "c++98", "c++20"] {
        succeed(&mut Program::new("header", standard).command());
    }
}

#[test]
fn the_cpp_header_keeps_its_contract() {
    for standard in ["c++17", "c++20"] {
        succeed(&mut Program::new("wrapper", standard).command());
    }
    succeed(&mut Program::with_flags("wrapper", "c++17", &["-fno-exceptions"]).command());
}

#[test]
fn the_cpp_header_gives_one_error_under_an_older_standard() {
    for standard in ["-std=c++98", "-std=c++14"] {
        let output =
            Command::new("c++").args([standard, "-fsyntax-only", "include/nqueens.hpp"]).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(errors.matches("error:").count() == 1 && errors.contains("needs C++17"), "{errors}");
    }
}

#[test]
fn cpp_that_would_silently_do_nothing_does_not_compile() {
    let compiles = |statement: &str| {
        let folder = TempDir::new().unwrap();
        let source = folder.path().join("use.cpp");
        std::fs::write(
            &source,
            format!("#include <nqueens.hpp>\nvoid use(nqueens::Solver &solver) {{ {statement}; }}"),
        )
        .unwrap();
        let flags = ["-std=c++17", "-Iinclude", "-fsyntax-only", "-Werror"];
        Command::new("c++").args(flags).arg(source).output().unwrap().status.success()
    };
    assert!(compiles("solver.set_progress([](double) {}).set_progress(nullptr)"));
    assert!(!compiles("solver.set_progress([](double) { return 1; })") && !compiles("solver.canonical()"));
}

#[test]
fn the_exports_are_those_recorded_for_this_version() {
    let symbols = succeed(Command::new("nm").args(["--dynamic", "--defined-only"]).arg(library()));
    let exported = BTreeSet::from_iter(symbols.lines().filter_map(|line| line.split(' ').next_back()));
    let recorded = exports_up_to(env!("CARGO_PKG_VERSION"));
    assert_eq!(exported, recorded, "a new export needs a new version and `make abi`; see CONTRIBUTING.md");
}

/// The changelog gives each released version's number of functions, so `exports.txt` cannot change unnoticed.
#[test]
fn a_released_version_keeps_its_exports() {
    let mut versions = include_str!("../../CHANGELOG.md").split("\n## ").skip(1).peekable();
    assert!(versions.peek().unwrap().starts_with(env!("CARGO_PKG_VERSION")));
    for (version, text) in versions.map(|section| section.split_once('\n').unwrap()) {
        // A mangled name is only another name for a function.
        let functions = exports_up_to(version).iter().filter(|name| !name.starts_with("_Z")).count();
        let claim = format!("The C library has {functions} functions.");
        assert!(version.ends_with("(unreleased)") || text.contains(&claim), "{version} should say: {claim}");
    }
}

fn exports_up_to(version: &str) -> BTreeSet<&'static str> {
    let numbers =
        |version: &str| Vec::from_iter(version.split(['.', ' ']).map_while(|part| part.parse::<u32>().ok()));
    let recorded =
        include_str!("../../packaging/exports.txt").lines().map(|line| line.split_once(' ').unwrap());
    recorded.filter(|(_, since)| numbers(since) <= numbers(version)).map(|(name, _)| name).collect()
}
