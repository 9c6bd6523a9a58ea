//! Serves an exported game to browsers on this machine.

use crate::{Result, files};
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;
use tiny_http::{Header, Request, Response};

/// Dropping it stops it.
pub struct Server(Arc<tiny_http::Server>);

impl Server {
    /// On `port` if that is free, else on any. It gives out only the files that the folder holds now.
    pub fn start(folder: &Path, port: u16) -> Result<Self> {
        let listen = |port| tiny_http::Server::http((Ipv4Addr::LOCALHOST, port));
        let server = Arc::new(listen(port).or_else(|_| listen(0)).map_err(|error| format!("cannot serve: {error}"))?);
        let (listening, folder, names) = (Arc::clone(&server), folder.to_owned(), files::list(folder)?);
        std::thread::spawn(move || {
            for request in listening.incoming_requests() {
                // A browser may hang up at any time.
                let _ = answer(request, &folder, &names);
            }
        });
        Ok(Self(server))
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.0.server_addr())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.unblock();
    }
}

fn answer(request: Request, folder: &Path, names: &[String]) -> std::io::Result<()> {
    let name = match request.url().split('?').next().unwrap_or_default().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    if !names.iter().any(|known| known == name) {
        return request.respond(Response::empty(404));
    }
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    };
    let mut response = Response::from_file(std::fs::File::open(folder.join(name))?);
    for (field, value) in [
        ("Content-Type", content_type),
        ("Cache-Control", "no-store"),
        // A browser gives threads only to a page that comes with these two.
        ("Cross-Origin-Opener-Policy", "same-origin"),
        ("Cross-Origin-Embedder-Policy", "require-corp"),
    ] {
        response.add_header(Header::from_bytes(field, value).expect("plain ASCII"));
    }
    request.respond(response)
}
