//! How much memory the system will give. Only Linux says; elsewhere a failed allocation is the limit.

use std::path::Path;

/// The first number after `label` in a file.
fn number(path: impl AsRef<Path>, label: &str) -> Option<u64> {
    let text = std::fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

/// What is left under each control group that holds this process. The kernel can drop inactive file pages.
pub(crate) fn container_room(top: &Path) -> Option<u64> {
    let groups = std::fs::read_to_string(top.join("proc/self/cgroup")).ok()?;
    let rooms = groups.lines().filter_map(|line| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        let (root, limit, usage, cache) = match controllers {
            "" => ("sys/fs/cgroup", "memory.max", "memory.current", "inactive_file "),
            "memory" => {
                ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file ")
            }
            _ => return None,
        };
        let rooms = Path::new(path.trim_start_matches('/')).ancestors().filter_map(|group| {
            let read = |file, label| number(top.join(root).join(group).join(file), label);
            let used = read(usage, "")?.saturating_sub(read("memory.stat", cache).unwrap_or(0));
            Some(read(limit, "")?.saturating_sub(used))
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

pub(crate) fn available_memory() -> u64 {
    let rooms = [
        number("/proc/meminfo", "MemAvailable:").map(|kib| kib << 10),
        container_room(Path::new("/")),
        limit_room("Max address space", "VmSize:"),
        limit_room("Max data size", "VmData:"),
    ];
    let room = rooms.into_iter().flatten().min().unwrap_or(isize::MAX as u64);
    room - room / 32
}
