//! The runtime's layers use only those before them, and re-export nothing by glob.

const LAYERS: [&str; 9] = ["base", "value", "algebra", "io", "batch", "state", "rules", "engine", "query"];

fn rank(path: &str) -> Option<usize> {
    let first = path.split(|letter: char| !letter.is_alphanumeric()).next();
    LAYERS.iter().position(|&layer| first == Some(layer))
}

#[test]
fn a_layer_names_only_itself_and_earlier_layers() {
    for (file, text) in bitdp_runtime::SOURCE.iter().filter(|(file, _)| *file != "lib.rs") {
        let own = rank(file).unwrap_or_else(|| panic!("{file} is in no layer"));
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let stays = line.split("crate::").skip(1).all(|path| rank(path).is_some_and(|used| used <= own));
            let depth = file.matches('/').count() - usize::from(file.ends_with("/mod.rs"));
            let climbs_out = line.starts_with(&format!("use {}", "super::".repeat(depth + 1)));
            assert!(stays && !climbs_out, "{file}: {line}");
        }
    }
}

#[test]
fn nothing_is_re_exported_by_glob() {
    for (file, text) in bitdp_runtime::SOURCE {
        assert!(!text.lines().any(|line| line.trim_start().starts_with("pub") && line.contains("::*")), "{file}");
    }
}
