//! Runs another's program so that it ends with this one, and so does all that it has started.

use std::io;
use std::process::{Child, Command, Stdio};

/// A child and its descendants. Dropping this kills them, unless they were released.
pub struct Family {
    /// Leads their process group, and kills it if its input ends with no line. A pipe closes however this process
    /// ends, even by a signal that cannot be handled.
    #[cfg(unix)]
    guard: Child,
    #[cfg(windows)]
    head: Option<u32>,
}

#[cfg(unix)]
impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Family)> {
        use std::os::unix::process::CommandExt;
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", "read line || kill -s KILL 0"]).process_group(0);
        let family = Family { guard: guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()? };
        Ok((command.process_group(family.guard.id() as i32).spawn()?, family))
    }

    /// For a child that has ended by itself: what it left running, such as a build server, is meant to stay.
    pub fn release(mut self) {
        let _ = self.guard.stdin.take().map(|mut pipe| io::Write::write_all(&mut pipe, b"\n"));
    }
}

#[cfg(unix)]
impl Drop for Family {
    fn drop(&mut self) {
        // This closes the pipe first.
        let _ = self.guard.wait();
    }
}

/// On Windows, Ctrl-C reaches every process of the console.
#[cfg(windows)]
impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Family)> {
        let child = command.spawn()?;
        let head = Some(child.id());
        Ok((child, Family { head }))
    }

    pub fn release(mut self) {
        self.head = None;
    }
}

#[cfg(windows)]
impl Drop for Family {
    fn drop(&mut self) {
        if let Some(head) = self.head {
            let _ =
                Command::new("taskkill").args(["/T", "/F", "/PID", &head.to_string()]).stdin(Stdio::null()).output();
        }
    }
}
