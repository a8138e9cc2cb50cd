//! Exports for a Mere program's tokens, tree and verdict, and the document that the page keeps open.

use std::collections::BTreeMap;

use serde::Deserialize;
use ts_rs::TS;
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

use crate::crossing::{Partial, from_js, now};

#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Options {
    typing: String,
    path: String,
    files: BTreeMap<String, String>,
}

/// One version of a program. Each stage runs when a view first needs it, and only once.
#[wasm_bindgen]
pub struct Document {
    source: String,
}

#[wasm_bindgen]
impl Document {
    #[wasm_bindgen(constructor)]
    pub fn new(
        source: String,
        #[wasm_bindgen(unchecked_optional_param_type = "Partial<Options>")] options: JsValue,
    ) -> Result<Self, JsError> {
        let _: Partial<Options> = from_js(options, "options").map_err(|message| JsError::new(&message))?;
        Ok(Self { source })
    }
}

export! {
    impl Document {
        /// The source's length in bytes.
        fn size(&self) -> usize {
            self.source.len()
        }
    }
}

export! {
    /// The clock.
    fn clock(options: Partial<Options>) -> (f64, usize) {
        (now(), options.0.typing.len() + options.0.path.len() + options.0.files.len())
    }
}
