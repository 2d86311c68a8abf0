//! `cargo xtask playground`: puts the page, its script and its WebAssembly into one file.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::workspace::{Workspace, call, tool};

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "page";

pub fn run() -> Result<bool> {
    let workspace = Workspace::find()?;
    ensure_target()?;
    let module = BASE64_STANDARD.encode(fs::read(build_module(&workspace)?)?);
    let part = |name| fs::read_to_string(workspace.root.join("crates/playground/page").join(name));
    let page = part("page.html")?
        .replace("@STYLE@", &part("page.css")?)
        .replace("@SCRIPT@", &part("page.js")?)
        .replace("@MODULE@", &module);
    let path = workspace.target.join("playground.html");
    fs::write(&path, page)?;
    println!("{}", path.display());
    Ok(true)
}

fn ensure_target() -> Result<()> {
    let asked = call(Command::new(tool("RUSTC", "rustc")).args([
        "--print",
        "target-libdir",
        "--target",
        TARGET,
    ]))?;
    let library = PathBuf::from(String::from_utf8_lossy(&asked.stdout).trim());
    ensure!(
        library.is_dir(),
        "the page needs Rust's target for WebAssembly; run `rustup target add {TARGET}`"
    );
    Ok(())
}

fn build_module(workspace: &Workspace) -> Result<PathBuf> {
    // The file is mailed to others, and its panic messages would name the folders of whoever built it.
    let folders = [
        std::env::home_dir(),
        std::env::var_os("CARGO_HOME").map(Into::into),
        Some(workspace.root.clone()),
    ];
    let flags = folders
        .iter()
        .flatten()
        .map(|folder| format!("--remap-path-prefix={}=.", folder.display()));
    let built = Command::new(tool("CARGO", "cargo"))
        .args(["rustc", "--package", "playground", "--features", "page", "--crate-type", "cdylib"])
        .args(["--target", TARGET, "--profile", PROFILE])
        .env("CARGO_ENCODED_RUSTFLAGS", Vec::from_iter(flags).join("\x1f"))
        .current_dir(&workspace.root)
        .status()?;
    ensure!(built.success(), "the build failed");
    Ok(workspace.target.join(TARGET).join(PROFILE).join("playground.wasm"))
}
