//! The command works once installed, with its source gone. The slow tests take minutes, and use the last commit:
//! `cargo test -p bitdp-cli -- --ignored`.

use crate::support::{Desk, root};

/// A desk with a clone of the repository in `source`, and a Cargo home whose git checkouts can be deleted.
fn with_clone() -> Desk {
    let mut desk = Desk::new();
    desk.cache = desk.path("cache");
    let clone = desk.shell("git clone -q \"$ROOT\" source").env("ROOT", root()).status().unwrap();
    assert!(clone.success());
    desk.prints(
        "mkdir home empty && for f in registry config.toml; do ln -s \"${CARGO_HOME:-$HOME/.cargo}/$f\" home/$f; done",
        "",
    );
    desk
}

const CARGO: &str = "CARGO_HOME=$PWD/home CARGO_TARGET_DIR=$PWD/target cargo --quiet";

fn works_alone(desk: &Desk) {
    desk.prints("rm -rf source crates target home", "");
    let line = "cd empty && ../bin/bitdp new mine --from king 2> /dev/null && echo 9 20 | ../bin/bitdp run mine.bdp";
    desk.prints(line, "29275410\n");
}

#[test]
#[ignore = "slow"]
fn from_git() {
    let desk = with_clone();
    desk.prints(&format!("{CARGO} install --debug --root . --git \"file://$PWD/source\" bitdp-cli"), "");
    let manifest = format!(
        "[package]\nname = 'user'\nedition = '2024'\n[workspace]\n[dependencies]\nbitdp.git = 'file://{}'",
        desk.path("source").display()
    );
    desk.write("user/Cargo.toml", manifest);
    desk.write("user/src/main.rs", "bitdp::bitdp!(\"../king.bdp\");\nfn main() { print!(\"{}\", king::solve(&king::Input { n: 4, m: 4 }).unwrap()) }");
    desk.prints(&format!("{CARGO} run --manifest-path user/Cargo.toml"), "79");
    works_alone(&desk);
}

#[test]
#[ignore = "slow"]
fn from_the_packaged_crates() {
    let desk = with_clone();
    desk.prints(
        &format!("{CARGO} package --workspace --no-verify --manifest-path source/Cargo.toml && rm -rf source"),
        "",
    );
    desk.prints("mkdir crates && for c in target/package/*.crate; do tar -xzf $c -C crates; done", "");
    let version = env!("CARGO_PKG_VERSION");
    let patches = ["dsl", "runtime"]
        .map(|name| format!("--config 'patch.crates-io.bitdp-{name}.path=\"crates/bitdp-{name}-{version}\"'"));
    desk.prints(
        &format!("{CARGO} install --debug --root . --path crates/bitdp-cli-{version} {}", patches.join(" ")),
        "",
    );
    works_alone(&desk);
}

#[test]
fn each_package_has_its_licences_and_a_readme() {
    for package in ["bitdp", "bitdp-cli", "bitdp-dsl", "bitdp-macros", "bitdp-runtime"] {
        let mut cargo = std::process::Command::new(env!("CARGO"));
        cargo.args(["package", "--list", "--offline", "--allow-dirty", "-p", package]).current_dir(root());
        let listed = crate::support::ended(cargo.output().unwrap());
        for file in ["LICENSE-APACHE", "LICENSE-MIT", "README.md"] {
            assert!(listed.output.lines().any(|line| line == file), "{package} lacks {file}: {}", listed.errors);
        }
    }
}
