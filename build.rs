//! Generates the C headers into `OUT_DIR`, and names the shared library for the dynamic linker.

use std::{env, error::Error, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=cbindgen.toml");
    println!("cargo::rerun-if-changed=src/ffi");

    let mut config = cbindgen::Config::from_file("cbindgen.toml")?;
    let mut preamble = config.after_includes.take().unwrap_or_default();
    for part in ["VERSION_MAJOR", "VERSION_MINOR", "VERSION_PATCH", "VERSION"] {
        preamble = preamble.replace(&format!("@{part}@"), &env::var(format!("CARGO_PKG_{part}"))?);
    }
    config.after_includes = Some(preamble);
    let mut header = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs").generate()?.write(&mut header);
    // A doc comment that starts with `== Title ==` opens a section.
    let header = String::from_utf8(header)?.replace("/**\n * == ", "\n/* ======== ");
    let header = header.replace(" ==\n *\n", " ======== */\n\n/**\n");
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    std::fs::write(folder.join("nqueens_ffi.h"), without_preprocessor(&header))?;
    std::fs::write(folder.join("nqueens.h"), header)?;

    // Not `rustc-cdylib-link-arg`, which would rename the shared libraries of dependent crates.
    match env::var("CARGO_CFG_TARGET_OS")?.as_str() {
        "linux" | "freebsd" | "netbsd" | "openbsd" | "dragonfly" => {
            println!("cargo::rustc-link-arg=-Wl,-soname,libnqueens.so.0");
            // The last name wins, so the program gets none; GNU ld, which refuses that, keeps the one before.
            println!("cargo::rustc-link-arg-bins=-Wl,-soname=nqueens,-soname=");
            // The standard library takes a thread-local key and never returns it. If `dlclose` unmapped
            // the library, a host that reloads it would run out of keys, and be aborted.
            println!("cargo::rustc-link-arg=-Wl,-z,nodelete");
        }
        "macos" => println!("cargo::rustc-link-arg=-Wl,-install_name,@rpath/libnqueens.0.dylib"),
        _ => {}
    }

    // The cc crate needs these when the tests call it.
    for name in ["TARGET", "HOST"] {
        println!("cargo::rustc-env=NQUEENS_BUILD_{name}={}", env::var(name)?);
    }
    Ok(())
}

/// For cffi and LuaJIT, which parse C but have no preprocessor. Each number becomes an enumerator.
fn without_preprocessor(header: &str) -> String {
    let mut text = String::from(
        "/* nqueens.h for parsers with no preprocessor. It is generated; see there for each call. */\n",
    );
    let mut is_comment = false;
    for line in header.lines() {
        is_comment |= line.trim_start().starts_with("/*");
        match Vec::from_iter(line.split_whitespace())[..] {
            _ if is_comment => is_comment = !line.ends_with("*/"),
            ["#define", name, number] if number.parse::<i32>().is_ok() => {
                text += &format!("enum {{ {name} = {number} }};\n")
            }
            [] | ["extern", "\"C\"", "{"] | ["}"] => {}
            _ if line.starts_with('#') => {}
            _ => text += &format!("{line}\n"),
        }
    }
    text
}
