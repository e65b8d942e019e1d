//! Writes the JavaScript bindings of a module, and their types: `bindgen MODULE FOLDER`.

use anyhow::Context;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let mut args = std::env::args_os().skip(1);
    let (module, folder) = args.next().zip(args.next()).context("give a module and a folder")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("linter").web(true)?.omit_default_module_path(true);
    bindgen.typescript(true).remove_name_section(true).generate(folder)
}
