//! Running other programs.

use crate::Result;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

/// Progress goes to standard error, which leaves standard output to results.
pub fn progress(step: &str) {
    eprintln!("==> {step}");
}

pub fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(crate::files::root());
    command
}

/// Whether the program is on `PATH`.
pub fn exists(program: &str) -> bool {
    let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(&file).is_file())
}

/// Runs to the end and returns both output streams. For Godot, which can hang after an error.
pub fn log(command: Command) -> Result<String> {
    let program = name(&command);
    let mut running = Watched::start(command)?;
    let mut log = String::new();
    loop {
        match running.listen(Duration::from_secs(300))? {
            Heard::Line(line) => log += &(line + "\n"),
            Heard::Exit(status) if status.success() => return Ok(log),
            Heard::Exit(status) => return Err(format!("{log}{program} failed ({status})").into()),
            Heard::Silence => return Err(format!("{log}{program} hangs").into()),
        }
    }
}

fn name(command: &Command) -> String {
    command.get_program().display().to_string()
}

pub fn spawn(command: &mut Command) -> Result<Child> {
    command.spawn().map_err(|error| format!("cannot start {}: {error}", name(command)).into())
}

/// Runs to the end, with all its output shown as progress.
pub fn run(command: &mut Command) -> Result {
    let status = spawn(command.stdout(std::io::stderr()))?.wait()?;
    succeeded(command, status)
}

/// Runs to the end and returns its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let output = spawn(command.stdout(Stdio::piped()))?.wait_with_output()?;
    succeeded(command, output.status)?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn succeeded(command: &Command, status: ExitStatus) -> Result {
    if status.success() {
        return Ok(());
    }
    let arguments: Vec<_> = command.get_args().map(|word| word.to_string_lossy()).collect();
    Err(format!("`{} {}` failed ({status})", name(command), arguments.join(" ")).into())
}

/// A running program whose two output streams are read as one, in order. Dropping it ends it.
pub struct Watched {
    child: Child,
    lines: Receiver<String>,
}

pub enum Heard {
    Line(String),
    Exit(ExitStatus),
    Silence,
}

impl Watched {
    pub fn start(mut command: Command) -> Result<Self> {
        let (reader, writer) = std::io::pipe()?;
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let child = spawn(&mut command)?;
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .split(b'\n')
                .map_while(|line| line.ok())
                .try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim_end().into()))
        });
        Ok(Self { child, lines })
    }

    pub fn listen(&mut self, patience: Duration) -> Result<Heard> {
        Ok(match self.lines.recv_timeout(patience) {
            Ok(line) => Heard::Line(line),
            Err(RecvTimeoutError::Timeout) => Heard::Silence,
            Err(RecvTimeoutError::Disconnected) => Heard::Exit(self.child.wait()?),
        })
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        // Either fails only when the program has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
