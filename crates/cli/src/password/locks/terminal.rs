//! Reading a line from the terminal without showing it.

use std::io;

use zeroize::Zeroizing;

/// The bytes as they were typed. Password crates drop tabs and replace what is not UTF-8, without a word, and
/// a key would then get another password than its owner thinks.
#[cfg(unix)]
pub fn read_line(prompt: &str) -> io::Result<Zeroizing<Vec<u8>>> {
    use std::io::{Read, Write};

    use rustix::termios::{
        InputModes, LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr,
    };

    /// No system's terminal holds a longer line.
    const LINE: usize = 4096;

    let mut terminal = std::fs::File::options().read(true).write(true).open("/dev/tty")?;
    let normal = tcgetattr(&terminal)?;
    let (mut silent, interrupt) = (normal.clone(), normal.special_codes[SpecialCodeIndex::VINTR]);
    silent.local_modes =
        (normal.local_modes - LocalModes::ECHO - LocalModes::ISIG) | LocalModes::ICANON;
    silent.input_modes |= InputModes::ICRNL;
    #[cfg(any(target_os = "linux", target_vendor = "apple"))]
    silent.input_modes.insert(InputModes::IUTF8);
    // Ctrl-C ends the line and not the process, so that the terminal always gets its echo back.
    silent.special_codes[SpecialCodeIndex::VEOL] = interrupt;

    let mut line = Zeroizing::new(vec![0; LINE]);
    tcsetattr(&terminal, OptionalActions::Now, &silent)?;
    let count = terminal.write_all(prompt.as_bytes()).and_then(|()| {
        // Ctrl-D hands over a part of a line.
        let mut filled = 0;
        loop {
            let count = terminal.read(&mut line[filled..])?;
            filled += count;
            if count == 0 || [b'\n', interrupt].contains(&line[filled - 1]) {
                break Ok(filled);
            }
        }
    });
    tcsetattr(&terminal, OptionalActions::Now, &normal)?;
    terminal.write_all(b"\n")?;
    line.truncate(count?);
    match line.pop() {
        Some(b'\n') => Ok(line),
        Some(last) if last == interrupt => {
            rustix::process::kill_process(rustix::process::getpid(), rustix::process::Signal::INT)?;
            Err(io::ErrorKind::Interrupted.into())
        }
        _ => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}

#[cfg(not(unix))]
pub fn read_line(prompt: &str) -> io::Result<Zeroizing<Vec<u8>>> {
    rpassword::prompt_password(prompt).map(|line| line.into_bytes().into())
}
