//! Classic problems, each as the first spec that a new user would write, against plain C++.
//!
//! A folder has `NAME.bdp`, `NAME.cpp` and the input `NAME.in` for each.

use crate::measure::is_refused;
use crate::programs::{cpp, root, spec};
use crate::race::{Race, summarise};

pub fn run(folder: &str) {
    let (path, mut ratios) = (root().join("benches").join(folder), Vec::new());
    let files = path.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = files.filter_map(|file| file.strip_suffix(".bdp").map(String::from)).collect();
    names.sort();
    for name in names {
        let (command, rival) = (&spec(&format!("benches/{folder}/{name}")), &cpp(&format!("{folder}/{name}")));
        let input = path.join(format!("{name}.in"));
        if is_refused(command, &input) {
            println!("{name:<38} refused for memory, and left out of the means");
            continue;
        }
        let [ours, single, rival] = Race { ours: command, command, rival, wraps: false }.run(&name, &input);
        ratios.push([ours, single].map(|side| rival.seconds / side.seconds));
    }
    summarise(&ratios, "");
}
