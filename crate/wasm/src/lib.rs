//! Tarn's JavaScript exports. Each one hands its arguments to `tarn_analysis` and nothing more.

#[macro_use]
mod crossing;
#[cfg(feature = "declarations")]
mod declarations;

mod course;
mod editor;
mod formatting;
mod lexical;
mod program;
mod running;
mod typing;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start, skip_typescript)]
fn start() {
    console_error_panic_hook::set_once();
}
