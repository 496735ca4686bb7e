//! Names the shared library for the dynamic linker.

use std::{env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");

    // Not `rustc-cdylib-link-arg`, which would rename the shared libraries of dependent crates.
    match env::var("CARGO_CFG_TARGET_OS")?.as_str() {
        "linux" | "freebsd" | "netbsd" | "openbsd" | "dragonfly" => {
            println!("cargo::rustc-link-arg=-Wl,-soname,libnqueens.so.0");
            // The last name wins, so the program gets none; GNU ld, which refuses that, keeps the one before.
            println!("cargo::rustc-link-arg-bins=-Wl,-soname=nqueens,-soname=");
            // Packagers and debuggers match a stripped file to its symbols by this. Not every linker adds it unasked.
            println!("cargo::rustc-link-arg=-Wl,--build-id=sha1");
        }
        "macos" => println!("cargo::rustc-link-arg=-Wl,-install_name,@rpath/libnqueens.0.dylib"),
        _ => {}
    }

    // The Makefile passes on a packager's LDFLAGS.
    println!("cargo::rerun-if-env-changed=NQUEENS_LDFLAGS");
    for flag in env::var("NQUEENS_LDFLAGS").unwrap_or_default().split_whitespace() {
        println!("cargo::rustc-link-arg={flag}");
    }

    // The cc crate needs these when the tests call it.
    for name in ["TARGET", "HOST"] {
        println!("cargo::rustc-env=NQUEENS_BUILD_{name}={}", env::var(name)?);
    }
    Ok(())
}
