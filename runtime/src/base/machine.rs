//! How much memory the system will give. Only Linux tells a program that has just the standard library.

use std::path::Path;

/// The first number after `label` in a file.
fn number(path: impl AsRef<Path>, label: &str) -> Option<u64> {
    let text = std::fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

/// What is left under each control group that holds this process. Linux drops cached files to make room.
pub fn container_room(top: &Path) -> Option<u64> {
    let groups = std::fs::read_to_string(top.join("proc/self/cgroup")).ok()?;
    let rooms = groups.lines().filter_map(|line| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        // Past `memory.high` a process is not killed, but all but stopped.
        let (root, limits, usage, prefix): (_, &[_], _, _) = match controllers {
            "" => ("sys/fs/cgroup", &["memory.max", "memory.high"], "memory.current", ""),
            "memory" => ("sys/fs/cgroup/memory", &["memory.limit_in_bytes"], "memory.usage_in_bytes", "total_"),
            _ => return None,
        };
        let rooms = Path::new(path.trim_start_matches('/')).ancestors().filter_map(|group| {
            let read = |file: &str, label: &str| number(top.join(root).join(group).join(file), label);
            let cache = |list| read("memory.stat", &format!("{prefix}{list}_file ")).unwrap_or(0);
            let used = read(usage, "")?.saturating_sub(cache("active") + cache("inactive"));
            Some(limits.iter().filter_map(|limit| read(limit, "")).min()?.saturating_sub(used))
        });
        rooms.min()
    });
    rooms.min()
}

/// What is left under a `ulimit`, less a margin for thread stacks and the allocator's arenas.
fn limit_room(limit: &str, usage: &str) -> Option<u64> {
    let room = number("/proc/self/limits", limit)?.saturating_sub(number("/proc/self/status", usage)? << 10);
    Some(room - (room / 4).min(192 << 20))
}

/// `machine` is all the memory that there is, if the caller knows it.
pub fn available_memory(machine: Option<u64>) -> Option<u64> {
    let rooms = [
        machine,
        number("/proc/meminfo", "MemAvailable:").map(|kib| kib << 10),
        container_room(Path::new("/")),
        limit_room("Max address space", "VmSize:"),
        limit_room("Max data size", "VmData:"),
    ];
    rooms.into_iter().flatten().min().map(|room| room - room / 32)
}
