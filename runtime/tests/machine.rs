//! A container's limit on memory, read from a mock of the system's files.

#[path = "../src/base/machine.rs"]
#[allow(dead_code)]
mod machine;

use std::path::Path;

fn room(name: &str, files: &[(&str, &str)]) -> Option<u64> {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    for (path, text) in files {
        std::fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        std::fs::write(root.join(path), text).unwrap();
    }
    machine::container_room(&root)
}

#[test]
fn the_tightest_group_counts_and_cached_files_are_free() {
    let files = [
        ("proc/self/cgroup", "0::/pod/job\n"),
        ("sys/fs/cgroup/pod/job/memory.max", "max\n"),
        ("sys/fs/cgroup/pod/job/memory.current", "100\n"),
        ("sys/fs/cgroup/pod/memory.max", "2000\n"),
        ("sys/fs/cgroup/pod/memory.current", "500\n"),
        ("sys/fs/cgroup/pod/memory.stat", "active_file 7\ninactive_file 200\n"),
        ("sys/fs/cgroup/memory.max", "9000\n"),
        ("sys/fs/cgroup/memory.current", "600\n"),
    ];
    assert_eq!(room("groups_2", &files), Some(1707));
    let high = [&files[..], &[("sys/fs/cgroup/pod/job/memory.high", "1000\n")]].concat();
    assert_eq!(room("groups_high", &high), Some(900));
    assert_eq!(room("groups_unlimited", &files[..3]), None);
}

#[test]
fn the_older_layout_where_a_container_sees_its_own_group_at_the_top() {
    let files = [
        ("proc/self/cgroup", "5:cpu:/docker/a\n4:memory:/docker/a\n"),
        ("sys/fs/cgroup/memory/memory.limit_in_bytes", "2000\n"),
        ("sys/fs/cgroup/memory/memory.usage_in_bytes", "500\n"),
        ("sys/fs/cgroup/memory/memory.stat", "active_file 1\ntotal_inactive_file 20\ntotal_active_file 300\n"),
    ];
    assert_eq!(room("groups_1", &files), Some(1820));
}

#[test]
fn what_the_caller_knows_of_the_machine_counts() {
    assert_eq!(machine::available_memory(Some(3200)), Some(3100));
}
