//! The cache serves only what it should, and survives what is done to it.

use crate::support::{DOUBLE, Desk, ended};

const RUN: &str = "bitdp run double.bdp --set n=21";

#[test]
fn a_kernel_is_kept_for_its_own_text_only() {
    let desk = Desk::with_own_cache();
    desk.prints(RUN, "42\n");
    desk.write("double.bdp", DOUBLE.replace("2 *", "3 *"));
    desk.prints(RUN, "63\n");
    desk.write("double.bdp", DOUBLE);
    desk.prints(&format!("RUSTC=false {RUN}"), "42\n");
    desk.prints("bitdp cache", &format!("{}\n", desk.cache.join("bitdp").display()));
    desk.prints("bitdp cache clear && bitdp cache clear && ls \"$XDG_CACHE_HOME\"", "");
    desk.fails(&format!("RUSTC=false {RUN}"), 7, "compiler");
}

#[test]
fn builds_may_race_and_be_killed() {
    let desk = Desk::with_own_cache();
    let mut victim = desk.shell(&format!("exec {RUN}")).spawn().unwrap();
    while !desk.cached("building-").iter().any(|workshop| workshop.join("kernel.rs").exists())
        && victim.try_wait().unwrap().is_none()
    {
        std::thread::yield_now();
    }
    victim.kill().and_then(|()| victim.wait()).unwrap();
    for racer in [(); 3].map(|()| desk.shell(RUN).spawn().unwrap()) {
        assert_eq!(ended(racer.wait_with_output().unwrap()).output, "42\n");
    }
    desk.prints(&format!("RUSTC=false {RUN}"), "42\n");
}

#[test]
fn a_damaged_kernel_is_built_again() {
    let desk = Desk::with_own_cache();
    desk.prints(RUN, "42\n");
    let files = desk.cached("kernel-");
    assert_eq!(files.len(), 2);
    for file in files {
        let bytes = std::fs::read(&file).unwrap();
        std::fs::write(&file, &bytes[..bytes.len() / 2]).unwrap();
        desk.prints(RUN, "42\n");
    }
}

#[test]
#[ignore = "it builds the runtime again, which is slow"]
fn a_damaged_runtime_is_built_again() {
    let desk = Desk::with_own_cache();
    desk.cached("libruntime").iter().for_each(|library| std::fs::write(library, "not a library").unwrap());
    desk.prints(RUN, "42\n");
}
