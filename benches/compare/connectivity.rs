//! Rules on connection: against GGCount, whose threaded executable `BITDP_GGCOUNT` names, and against hashed tables.

use crate::measure::{input, interleaved};
use crate::peers::grid;
use crate::programs::{Program, spec, with};

/// Its argument is the points on a side less one, and its last line is the count.
pub fn ggcount() {
    let Some(path) = std::env::var_os("BITDP_GGCOUNT") else { return println!("BITDP_GGCOUNT is not set") };
    for (name, text, arguments) in [
        ("corner_paths", "16", &["15"][..]),
        ("corner_paths", "17", &["16"]),
        ("hamiltonian_cycles", "16 16", &["-c", "-h", "15"]),
    ] {
        let (ours, rival) = (spec(&format!("specs/{name}")), with(&vec![path.clone()], arguments));
        let held: Program = ["env".into(), "OMP_NUM_THREADS=1".into()].into_iter().chain(rival.clone()).collect();
        for (threads, ours, rival) in
            [("all cores", &ours, &rival), ("one thread", &with(&ours, &["--threads", "1"]), &held)]
        {
            let [ours, rival] = interleaved([ours, rival], &input(text));
            assert_eq!(rival.answer().lines().last(), Some(&*ours.answer()), "{name}: the answers differ");
            let label = format!("{name} {text}, {threads}");
            println!("{label:<38} bitdp {ours}  GGCount {rival}  ratio {:6.2}", rival.seconds / ours.seconds);
        }
    }
}

pub fn planar() {
    for (path, text) in [
        ("specs/spanning_forests", "14".into()),
        ("specs/connected_sets", "15".into()),
        ("tests/specs/choices/holed_cycles", "16".into()),
        ("tests/specs/choices/best_route", "15".into()),
        ("tests/specs/choices/two_regions", "14".into()),
        ("specs/reliability", format!("0.9 {}", grid(14))),
    ] {
        let ours = spec(path);
        let [halves, hashed] = interleaved([&ours, &with(&ours, &["--probe", "fallback"])], &input(&text));
        assert_eq!(halves.answer(), hashed.answer(), "{path}: the answers differ");
        println!("{path:<38} bitdp {halves}  hashed {hashed}  ratio {:6.2}", hashed.seconds / halves.seconds);
    }
    let [cells, rows] = interleaved([&spec("specs/king_cells"), &spec("specs/king")], &input("20 60"));
    assert_eq!(cells.answer(), rows.answer());
    println!("{:<38} bitdp {cells}  king {rows}  ratio {:6.2}", "king_cells 20 60", rows.seconds / cells.seconds);
}
