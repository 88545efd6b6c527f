//! What `nc -lk` does for a socket input.

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::thread;

/// Sends the lines once to each client, and gives the port. Connections stay open, since Spark's
/// receiver would otherwise connect again and count the lines twice.
pub fn serve(lines: &[String]) -> u16 {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = listener.local_addr().unwrap().port();
    let text = lines.join("\n") + "\n";
    thread::spawn(move || {
        let mut clients = Vec::new();
        for mut client in listener.incoming().flatten() {
            if client.write_all(text.as_bytes()).is_ok() {
                clients.push(client);
            }
        }
    });
    port
}
