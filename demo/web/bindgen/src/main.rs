//! Does the work of `wasm-bindgen --target web`, with far less to compile and nothing to install.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let [module, folder] = &arguments[..] else { bail!("usage: burr-bindgen MODULE FOLDER") };
    Bindgen::new()
        .input_path(module)
        .out_name("burr")
        .web(true)?
        .typescript(false)
        .remove_name_section(true)
        .generate(folder)
}
