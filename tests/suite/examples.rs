//! The example programs, as processes.

use crate::support::{Outcome, root, scratch_crate, spawn};
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

fn build(name: &str) -> PathBuf {
    let read = |path: &str| std::fs::read_to_string(root().join(path)).unwrap();
    let (spec, main, support) =
        (format!("specs/{name}.bdp"), read(&format!("examples/{name}.rs")), read("examples/support/mod.rs"));
    let files =
        [("src/main.rs", main.as_str()), ("src/support/mod.rs", &support), (&format!("../{spec}"), &read(&spec))];
    let dependencies = format!("bitdp = {{ path = {:?} }}\ntempfile = \"3\"", root());
    scratch_crate(&format!("example_{name}"), "2024", &dependencies, &files).build().unwrap().0
}

static KING: LazyLock<PathBuf> = LazyLock::new(|| build("king"));
static BOARD_GAME: LazyLock<PathBuf> = LazyLock::new(|| build("board_game"));

fn board_game(paths: &[&OsStr], input: &str) -> Outcome {
    spawn(Command::new(&*BOARD_GAME).args(paths), input)
}

#[test]
fn standard_input_to_standard_output() {
    assert_eq!(spawn(&mut Command::new(&*KING), "9 20\n"), Ok("29275410".into()));
    assert_eq!(board_game(&[], "\u{feff}1\t3 1\r\n\r\n1 3\r\n1 1 1"), Ok("Alice".into()));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let input = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&input, "4 4").unwrap();
    let ended = Command::new(&*KING).arg(input.path()).stdout(writer).output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
}

#[test]
fn a_bad_value_is_named_with_its_line() {
    let cases = [
        ("2 2", "input line 1, column 4: `k` is missing: the input ends here"),
        ("2 2 0\n\n7", "input line 3, column 1: `patterns` has an extra value after it: `7`"),
        ("2\nx 0", "input line 2, column 1: `m` is `x`, which is not an integer of 64 bits"),
        ("7 7 0", "input line 1, column 3: `m` is 7, outside 1..=5"),
        (
            "2 2 1\n1 2\n12",
            "input line 3, column 2: `patterns[0].rows[0]` has the cell `2`, which is neither `0` nor `1`",
        ),
        ("2 2 1\n2 2\n1\n11", "input line 3, column 2: `patterns[0].rows[0]` is too short: it has 1 of its 2 cells"),
        ("2 2 999999999999", "input line 1, column 17: `patterns[0].h` is missing: the input ends here"),
    ];
    for (input, message) in cases {
        assert_eq!(board_game(&[], input), Err((1, format!("error: {message}"))));
    }
}

#[test]
fn the_output_file_is_replaced_only_by_an_answer() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["game.in", "game.out"].map(|name| folder.path().join(name));
    for (game, succeeds, expected) in [("1 2 0", true, "Bob\n"), ("1 3", false, "Bob\n"), ("1 3 0", true, "Alice\n")] {
        std::fs::write(&input, game).unwrap();
        assert_eq!(board_game(&[input.as_os_str(), output.as_os_str()], "").is_ok(), succeeds);
        assert_eq!(std::fs::read_to_string(&output).unwrap(), expected);
    }
}

#[test]
fn the_perfect_player_wins_what_it_can() {
    let main = std::fs::read_to_string(root().join("examples/play.rs")).unwrap();
    let spec = std::fs::read_to_string(root().join("specs/board_game.bdp")).unwrap();
    let files = [("src/main.rs", main.as_str()), ("../specs/board_game.bdp", &spec)];
    let play =
        scratch_crate("example_play", "2024", &format!("bitdp = {{ path = {:?} }}", root()), &files).build().unwrap().0;
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("game.in");
    // Only the middle cell wins: any reply to it leaves two of three neighbours filled.
    std::fs::write(&game, "1 5 1  1 3 111").unwrap();
    let played = |moves: &str| spawn(Command::new(&play).arg(&game), moves).unwrap();
    let every_cell = "1 1\n1 2\n1 3\n1 4\n1 5\n";
    assert!(played(every_cell).ends_with("I win."), "{}", played(every_cell));
    assert!(played("1 3\n1 2\n").ends_with("You win."));
    let stalled = played("0 1\n1 6\nx\n");
    assert!(stalled.matches("not an empty cell").count() == 3 && stalled.ends_with("unfinished."), "{stalled}");
}
