//! A trace as one web page, which holds its own data, styles and code.
//!
//! Users' text reaches the page only as JSON, and the page's code only ever sets it as text.

mod data;
mod scripts;
mod signals;

use std::sync::Arc;

use serde::Serialize;

use crate::{Failure, Trace};
pub(crate) use signals::RulePart;

/// A trace as the JSON that the page reads.
pub(crate) type PageData = Arc<str>;

const WIDEST_VALUE: usize = 2000;
const STYLES: &str = include_str!("page.css");
const BODY: &str = include_str!("body.html");
/// The page's code. Each file may use those before it at once, and those after it later.
const CODE: [&str; 14] = [
    include_str!("js/lists.js"),
    include_str!("js/trace.js"),
    include_str!("js/selection.js"),
    include_str!("js/happenings.js"),
    include_str!("js/elements.js"),
    include_str!("js/view.js"),
    include_str!("js/address.js"),
    include_str!("js/pen.js"),
    include_str!("js/lanes.js"),
    include_str!("js/sheet.js"),
    include_str!("js/panels.js"),
    include_str!("js/source.js"),
    include_str!("js/pointer.js"),
    include_str!("js/controls.js"),
];

impl<I: Serialize, O: Serialize> Trace<I, O> {
    /// A page to step through this trace in a browser, with no need of a network or any other file.
    ///
    /// It plots the signals, events and scripts. At the cursor it shows what happened and why, each
    /// value, and the selected script's variables and source. A value is cut at 2,000 characters.
    ///
    /// ```
    /// # use animas::prelude::*;
    /// # use animas_test::{Timeline, Trace};
    /// # let folder = tempfile::tempdir()?;
    /// let trace = Trace::record(edge(), &Timeline::from_marbles("..##..#."));
    /// std::fs::write(folder.path().join("edge.html"), trace.to_html())?;
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn to_html(&self) -> String {
        html(&[self.page_data()], None)
    }

    pub(crate) fn page_data(&self) -> PageData {
        self.page_data_with(&[])
    }

    /// The same, with a lane for each part of a `rule`.
    pub(crate) fn page_data_with(&self, rule: &[RulePart]) -> PageData {
        json(&data::Data::of(self, rule)).into()
    }
}

/// The page of the first of `traces`, with the second as what was expected.
pub(crate) fn html(traces: &[PageData], failure: Option<&Failure>) -> String {
    let traces = traces.join(",");
    let failure = json(&failure.map(|failure| (failure.tick, &failure.report)));
    let code = CODE.join("\n");
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>animas trace</title>
<style>
{STYLES}</style>
{BODY}<script type="application/json" id="data">{{"traces":[{traces}],"failure":{failure}}}</script>
<script>
"use strict";
{code}</script>
</html>
"#
    )
}

/// JSON with no `<` in it, so that nothing in it can end its `<script>` element.
fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it has no maps").replace('<', "\\u003c")
}
