//! Writes the program's man pages, from the same text as `--help`.

use crate::commands::Cli;
use anyhow::Result;
use clap::{Arg, Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};
use std::path::Path;

pub fn write(folder: &Path) -> Result<()> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let commands = program.get_subcommands().filter(|command| !command.is_hide_set());
    commands.chain([&program]).try_for_each(|command| write_page(command, folder))
}

fn write_page(command: &Command, folder: &Path) -> Result<()> {
    // An empty date would be left out, and the footer would then take its place. So it is an empty pair of quotes.
    let man = Man::new(command.clone().override_usage(synopsis(command)))
        .date("\"\"")
        .source(concat!("libnqueens ", env!("CARGO_PKG_VERSION")))
        .manual("User Commands");
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    // Without this, `man` would split the names of options and stretch the lines.
    Roff::new().control("nh", []).control("ad", ["l"]).to_writer(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    if command.has_subcommands() {
        man.render_subcommands_section(&mut page)?;
    }
    closing_sections(command).to_writer(&mut page)?;
    Ok(std::fs::write(folder.join(man.get_filename()), page)?)
}

/// Such as `nqueens hint <N|FILE> [--place <R,C>] [--format <F>]`.
fn synopsis(command: &Command) -> String {
    let name = command.get_bin_name().unwrap_or(command.get_name());
    if command.has_subcommands() {
        return format!("{name} <COMMAND> [OPTIONS]");
    }
    let options = command.get_arguments().filter(|arg| !arg.is_positional() && !arg.is_hide_set());
    let words =
        command.get_positionals().map(Arg::to_string).chain(options.map(|option| format!("[{option}]")));
    words.fold(name.to_owned(), |line, word| line + " " + &word)
}

/// The help's last paragraphs. One that opens with a heading, such as `Examples:`, is a section that keeps its layout.
fn closing_sections(command: &Command) -> Roff {
    let mut roff = Roff::new();
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut is_in_notes = false;
    for paragraph in help.split_terminator("\n\n") {
        let section = paragraph.split_once(":\n").filter(|(heading, _)| heading.split(' ').count() <= 2);
        match section {
            Some((heading, _)) => roff.control("SH", [heading.to_uppercase().as_str()]),
            None if is_in_notes => roff.control("PP", []),
            None => roff.control("SH", ["NOTES"]),
        };
        is_in_notes = section.is_none();
        for line in section.map_or(paragraph, |(_, body)| body).lines() {
            match line.strip_prefix("  ") {
                Some(line) => roff.control("nf", []).text([roman(line)]).control("fi", []),
                None => roff.text([roman(line)]),
            };
        }
    }
    let (other, section) =
        if command.has_subcommands() { ("solveNQueens", "(3)") } else { ("nqueens", "(1)") };
    roff.control("SH", ["SEE ALSO"]).text([bold(other), roman(section)]);
    roff
}
