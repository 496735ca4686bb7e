//! Worksheets, and pictures of several puzzles. `bindings/js/test/print.js` prints a worksheet in two browsers.

use crate::common::Folder;

/// How many boards each page has.
fn pages(sheet: &str) -> Vec<usize> {
    assert!(sheet.starts_with("<!DOCTYPE html>") && sheet.ends_with("</html>\n"), "{sheet}");
    sheet.split("<svg").skip(1).map(|page| page.matches("class=\"board\"").count()).collect()
}

#[test]
fn an_answer_sheet_is_its_worksheet_with_the_added_queens() {
    let folder = Folder::new();
    folder.write("made", folder.ok("generate 8 --limit 14 --format jsonl"));
    let [puzzles, answers] =
        ["show", "find"].map(|command| folder.ok(&format!("{command} made --format html")));
    assert_eq!((pages(&puzzles), &puzzles), (vec![12, 2], &folder.ok("generate 8 --limit 14 --format html")));
    let is_shared = |line: &&str| !line.contains("added") && !line.contains("Add");
    assert!(puzzles.lines().filter(is_shared).eq(answers.lines().filter(is_shared)));
    assert_eq!(
        answers.matches("class=\"clue\"").count() + answers.matches("class=\"added\"").count(),
        14 * 8
    );
    assert!(
        puzzles.contains(">14.</tspan> ")
            && puzzles.contains(">Page 2<")
            && !puzzles.contains("class=\"added\"")
    );
}

#[test]
fn a_page_holds_fewer_large_boards() {
    let entries = |sizes: &[usize]| String::from_iter(sizes.iter().map(|n| format!("{{\"n\":{n}}}")));
    for (sizes, expected) in [
        ([vec![8; 7], vec![16; 7], vec![40, 30, 4, 4]].concat(), vec![7, 6, 1, 1, 2, 1]),
        (vec![4; 3001], [vec![12; 250], vec![1]].concat()),
    ] {
        assert_eq!(pages(&Folder::new().run("show - --format html", &entries(&sizes)).1), expected);
    }
    assert_eq!(pages(&Folder::new().ok("generate 8 --limit 0 --format html")), [0]);
}

#[test]
fn a_title_stays_text() {
    let folder = Folder::new();
    let sheet = folder.ok("show 8 --format html --title </title><script>&amp;");
    assert!(
        !sheet.contains("<script") && sheet.matches("&lt;/title&gt;&lt;script&gt;&amp;amp;").count() == 2
    );
    folder.fails("show 8 --title Week", 2, "--format html");
}

#[test]
fn a_bad_entry_or_a_timeout_keeps_the_pages_so_far() {
    let folder = Folder::new();
    let made = folder.ok("generate 8 --limit 14 --format jsonl");
    for (last, cause) in [("{\"n\":8,", "cut off"), ("{\"n\":100000000}", "too large for a worksheet")] {
        let (status, sheet, errors) = folder.run("find - --format html", &format!("{made}{last}"));
        assert!((status, pages(&sheet)) == (2, vec![12, 2]) && errors.contains(cause), "{errors}");
    }
    let (status, sheet, _) = folder.run("generate 14 --limit 1000000000 --format html --timeout 1", "");
    assert!(status == 3 && pages(&sheet)[0] > 0);
    folder.fails("generate 101 --format html", 2, "too large");
}

#[test]
fn svg_is_one_picture_of_all_the_boards() {
    let folder = Folder::new();
    folder.write("made", folder.ok("generate 8 --limit 5 --format jsonl"));
    for args in ["generate 8 --limit 5", "show made", "find made", "hint made"] {
        let svg = folder.ok(&format!("{args} --format svg"));
        assert!(svg.starts_with("<svg") && svg.ends_with("\n</svg>\n") && !svg.contains("<text"));
        assert_eq!(svg.matches("\"#board-").count(), 5);
    }
}
