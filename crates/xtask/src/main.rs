//! `cargo xtask web` writes the page to `target/web`, and installs under `target/tools` what that needs.

mod toolchain;

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, ensure};
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use xshell::{Shell, cmd};

use self::toolchain::TARGET;

fn main() -> anyhow::Result<()> {
    ensure!(std::env::args().skip(1).eq(["web"]), "usage: cargo xtask web");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).context("the workspace has moved")?;
    let shell = Shell::new()?;
    shell.change_dir(root);
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    cmd!(shell, "{npm} --version")
        .quiet()
        .read()
        .context("the page needs Node.js 20.19 or later, with npm")?;

    let tools = root.join("target/tools");
    install_wasm_bindgen(&shell, &tools)?;
    let (cargo, environment) = toolchain::for_wasm(&shell, &tools)?;
    cmd!(shell, "{cargo} build --locked -p mexwell-web --target {TARGET} --profile wasm --target-dir target")
        .envs(environment)
        .run()?;
    let (bindgen, module) =
        (tools.join("bin/wasm-bindgen"), format!("target/{TARGET}/wasm/mexwell_web.wasm"));
    cmd!(shell, "{bindgen} {module} --target web --omit-default-module-path --remove-name-section --out-dir target/wasm-bindgen").run()?;
    compress(&root.join("target/wasm-bindgen/mexwell_web_bg.wasm"))?;

    shell.change_dir("web");
    let changed = |path| root.join("web").join(path).metadata().and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        cmd!(shell, "{npm} ci --no-audit --no-fund").run()?;
    }
    cmd!(shell, "node build.mjs").run()?;
    eprintln!("The page is {}", root.join("target/web/index.html").display());
    Ok(())
}

/// The engine is nearly all of the page's size, and xz leaves a quarter less of it than a server's gzip would.
fn compress(module: &Path) -> anyhow::Result<()> {
    let mut options = XzOptions::with_preset(6);
    // Its instructions have no alignment.
    (options.lzma_options.pb, options.lzma_options.lc) = (0, 4);
    options.set_check_sum_type(CheckType::Crc32);
    let mut writer = XzWriter::new(File::create(module.with_extension("xz"))?, options)?;
    writer.write_all(&std::fs::read(module)?)?;
    writer.finish()?;
    Ok(())
}

/// The tool must be of the very version that the crate is pinned to.
fn install_wasm_bindgen(shell: &Shell, tools: &Path) -> anyhow::Result<()> {
    let package = cmd!(shell, "cargo pkgid wasm-bindgen").quiet().read()?;
    let (_, version) = package.rsplit_once('@').context("cargo gave no version of wasm-bindgen")?;
    let tool = tools.join("bin/wasm-bindgen");
    if !cmd!(shell, "{tool} --version").quiet().read().is_ok_and(|installed| installed.ends_with(version)) {
        // Without optimisation it builds in a third of the time, and still runs in seconds.
        cmd!(shell, "cargo install wasm-bindgen-cli --version {version} --bin wasm-bindgen --debug --force --root {tools}").run()?;
    }
    Ok(())
}
