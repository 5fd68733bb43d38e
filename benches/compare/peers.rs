//! King and TSP against general libraries, where `python3` has them.

use crate::measure::input;
use crate::programs::{Program, spec};
use crate::race::Race;
use std::process::Command;

pub fn run() {
    for (library, name, label, text) in [
        ("graphillion", "king", "King 12 30", "12 30".into()),
        ("didppy", "tsp", "TSP, 18 random cities", crate::tours::cities(18)),
    ] {
        if !Command::new("python3")
            .args(["-c", &format!("import {library}")])
            .output()
            .is_ok_and(|run| run.status.success())
        {
            println!("{library} is not installed");
            continue;
        }
        let (ours, rival): (_, &Program) =
            (&spec(&format!("specs/{name}")), &vec!["python3".into(), format!("benches/peers/{name}.py").into()]);
        Race { ours, command: ours, rival, wraps: false }.run(&format!("{label}, {library}"), &input(&text));
    }
}
