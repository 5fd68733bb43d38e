//! The cache serves only what it should, and survives what is done to it.

use crate::support::{DOUBLE, Desk, ended};
use std::fs::{File, FileTimes};
use std::time::{Duration, SystemTime};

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
    let (facts, kernel): (Vec<_>, _) = desk.cached("kernel-").into_iter().partition(|file| file.extension().is_some());
    let text = std::fs::read_to_string(&facts[0]).unwrap();
    std::fs::write(&facts[0], text.strip_suffix("n\n").unwrap()).unwrap();
    desk.prints(RUN, "42\n");
    std::fs::write(&kernel[0], vec![0; kernel[0].metadata().unwrap().len() as usize]).unwrap();
    desk.fails(RUN, 6, "It was damaged");
    desk.prints(RUN, "42\n");
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_kernel_that_cannot_start_on_one_machine_stays_for_the_others() {
    let desk = Desk::with_own_cache();
    desk.prints(RUN, "42\n");
    // The C library is spoiled once the command has started, and waits for its spec.
    let start = "mkdir lib; mkfifo pipe; LD_LIBRARY_PATH=$PWD/lib bitdp run pipe --set n=1 & exec 3> pipe";
    let line = format!("{start}; echo old > lib/libc.so.6; cat double.bdp >&3; exec 3>&-; wait $!");
    desk.fails(&line, 6, "cannot start the kernel");
    desk.prints(&format!("RUSTC=false {RUN}"), "42\n");
}

/// As on a `noatime` mount, a read alone leaves a time in the future as it is.
#[test]
fn a_run_records_that_its_kernel_was_used() {
    let (desk, tomorrow) = (Desk::with_own_cache(), SystemTime::now() + Duration::from_secs(24 * 60 * 60));
    desk.prints(RUN, "42\n");
    let files = desk.cached("kernel-");
    files.iter().for_each(|file| File::open(file).unwrap().set_times(FileTimes::new().set_accessed(tomorrow)).unwrap());
    desk.prints(RUN, "42\n");
    assert!(files.iter().all(|file| file.metadata().unwrap().accessed().unwrap() <= SystemTime::now()));
}

#[test]
fn a_toolchain_file_above_the_cache_has_no_say() {
    let desk = Desk::with_own_cache();
    desk.write("rust-toolchain.toml", format!("[toolchain]\npath = {:?}", desk.path("absent")));
    desk.prints(&format!("unset RUSTUP_TOOLCHAIN; {RUN}"), "42\n");
}

#[test]
#[ignore = "it builds the runtime again, which is slow"]
fn a_damaged_runtime_is_built_again() {
    let desk = Desk::with_own_cache();
    desk.cached("libruntime").iter().for_each(|library| std::fs::write(library, "not a library").unwrap());
    desk.prints(RUN, "42\n");
}

/// A script stands in for the kernel, and prints its arguments.
#[test]
fn the_kernel_is_told_the_machines_memory() {
    let desk = Desk::with_own_cache();
    let echo = "printf '#!/bin/sh\\necho \"$@\"\\n' > kernel; chmod +x kernel";
    desk.write("mock", format!("#!/bin/sh\ncase $1 in -*) exec rustc \"$@\";; esac\n{echo}"));
    let printed = desk.run(&format!("chmod +x mock; RUSTC=./mock {RUN}")).output;
    let bytes = printed.split(' ').find_map(|word| word.strip_prefix("machine_memory=")?.parse::<u64>().ok());
    assert!(bytes > Some(1 << 26), "{printed}");
    Desk::new().fails(
        "bitdp run king.bdp --set n=20 --set m=60 --probe machine_memory=1024",
        5,
        "992 bytes is available",
    );
}
