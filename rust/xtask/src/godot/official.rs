//! A pinned official release of Godot, downloaded into the cache.

use crate::platform::Platform;
use crate::{Result, archive, files, process};
use std::path::{Path, PathBuf};
use std::process::Command;

const VERSION: &str = "4.6.3-stable";

pub struct Release {
    url: String,
    sha512: String,
    /// The editor's path inside the zip.
    program: String,
}

impl Release {
    /// The checksums are those of `releases/godot-4.6.3-stable.json` in godotengine/godot-builds.
    pub fn pinned() -> Result<Self> {
        let name = |ending| format!("Godot_v{VERSION}_{ending}");
        let (zip, program, sha512) = match Platform::host()? {
            Platform::LinuxX86 => (
                name("linux.x86_64.zip"),
                name("linux.x86_64"),
                "a035258da32b77f966a5376f9fa29c30a6adde826a85ba918e1605bd1fc9823e\
                 ba7d85f1dd5e748956bd2ba72827c0025ffa11bb82aec91128c407a2e723c99c",
            ),
            Platform::LinuxArm => (
                name("linux.arm64.zip"),
                name("linux.arm64"),
                "447381de9ccc68aa02f37e279322289f7ddf88ce9b839ed88a97c73e01cdcda4\
                 6e026897e5d88722e08491f71b3d74f72dfeb22ec7e3add6fd3e9bfbbdad6751",
            ),
            Platform::Windows => (
                name("win64.exe.zip"),
                name("win64_console.exe"),
                "d44ea7ef5bab754cacd49d581b6062836b2eea12a82e1d183aebfad9cd8c7db2\
                 bd82513337bd657d6d2d5c04d46239c0570b029faf1343e81e8a2fa7b85dd83b",
            ),
            Platform::MacOs => (
                name("macos.universal.zip"),
                "Godot.app/Contents/MacOS/Godot".into(),
                "0155bbc8dcf179edab4ef08e3dbbd4480d7434ab1990cb3fb25517d453b1b657\
                 87c7fe6dfc8824b15ff25e1fdcec59e8584f765054106894fee00311868c3964",
            ),
            other => return Err(format!("Godot's editor is not fetched for {}", other.name()).into()),
        };
        let url = format!("https://github.com/godotengine/godot-builds/releases/download/{VERSION}/{zip}");
        Ok(Self { url, sha512: sha512.into(), program })
    }

    /// Returns the editor's path.
    pub fn fetch(&self, cache: &Path) -> Result<PathBuf> {
        let folder = files::cached(&cache.join(format!("godot-{VERSION}")), |folder| {
            process::progress(&format!("Downloading {} into {}", self.url, folder.display()));
            let zip = folder.join("download.zip");
            let mut curl = Command::new("curl");
            curl.args(["--fail", "--location", "--progress-bar", "--create-dirs", "--noproxy", "127.0.0.1"]);
            // Gives up on a connection that has stalled for a minute.
            curl.args(["--speed-limit", "1", "--speed-time", "60", "--output"]).arg(&zip).arg(&self.url);
            process::run(&mut curl).map_err(|error| format!("the download was interrupted or refused: {error}"))?;
            if archive::sha512(&files::read_bytes(&zip)?) != self.sha512 {
                return Err(format!("{} does not match its pinned checksum", self.url).into());
            }
            archive::extract(&zip, folder)?;
            Ok(std::fs::remove_file(zip)?)
        });
        let advice = |error| format!("{error}\nNothing was kept. Try again, or set GODOT to a Godot 4 editor.");
        Ok(folder.map_err(advice)?.join(&self.program))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::Scratch;
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    fn zip() -> Vec<u8> {
        archive::zip(&[("editor".into(), b"an editor".to_vec())].into()).unwrap()
    }

    /// A release on a loopback server, which answers one request with these bytes.
    fn served(body: Vec<u8>) -> Release {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/godot.zip", server.local_addr().unwrap());
        std::thread::spawn(move || {
            let (mut client, _) = server.accept().unwrap();
            BufReader::new(&client).lines().find(|line| line.as_ref().unwrap().is_empty());
            write!(client, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", zip().len()).unwrap();
            client.write_all(&body).unwrap();
        });
        Release { url, sha512: archive::sha512(&zip()), program: "editor".into() }
    }

    #[test]
    fn a_download_is_unpacked_once() {
        let cache = Scratch::new("download").unwrap();
        let release = served(zip());
        let editor = release.fetch(&cache).unwrap();
        assert_eq!(files::read(&editor).unwrap(), "an editor");
        assert_eq!(release.fetch(&cache).unwrap(), editor, "the server has gone, so this is from the cache");
    }

    #[test]
    fn a_cut_or_altered_download_leaves_nothing_and_can_be_retried() {
        let cache = Scratch::new("bad_download").unwrap();
        let mut altered = zip();
        altered[40] ^= 1;
        for (body, cause) in [(zip()[..50].to_vec(), "interrupted"), (altered, "checksum")] {
            let error = served(body).fetch(&cache).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
            assert!(!cache.join(format!("godot-{VERSION}")).exists());
        }
        assert!(served(zip()).fetch(&cache).unwrap().exists());
    }

    #[test]
    fn what_a_killed_download_left_is_not_used() {
        let cache = Scratch::new("killed_download").unwrap();
        files::write(&cache.join(format!("godot-{VERSION}/editor")), "an edi").unwrap();
        assert_eq!(files::read(&served(zip()).fetch(&cache).unwrap()).unwrap(), "an editor");
    }
}
