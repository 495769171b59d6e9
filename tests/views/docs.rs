//! The tables of controls in `docs/labs/` are written from the views. `UPDATE_DOCS=1` rewrites them.

use crate::{open, selected};
use goodhart::labs::LABS;
use goodhart::scenario::{Lab, Values};

const START: &str = "## Links\n";

fn tables(lab: &Lab) -> String {
    let mut text = START.to_owned();
    for view in lab.views {
        let path = format!("#/{}/{}", lab.name, view.name);
        text +=
            &format!("\n### `{path}`\n\n| Key | Control | Takes | Default |\n|---|---|---|---|\n");
        for control in view.controls() {
            let (takes, default) = (
                control.expects(&|value| value.to_string()),
                control.encode(&control.default),
            );
            text += &format!(
                "| `{}` | {}. {} | {takes} | `{default}` |\n",
                control.key, control.label, control.help
            );
        }
        let names: Vec<String> = Values::of(&open(&path).report().readings)
            .0
            .iter()
            .map(|quantity| format!("`{}`", quantity.name))
            .collect();
        text += &format!("\nReadouts: {}.\n", names.join(", "));
    }
    text
}

#[test]
fn each_labs_page_lists_its_controls() {
    for lab in LABS
        .iter()
        .filter(|lab| selected(&format!("#/{}/", lab.name)))
    {
        let path = format!("docs/labs/{}.md", lab.name);
        let page = std::fs::read_to_string(&path).unwrap_or_else(|_| panic!("{path} is missing"));
        let expected = format!("{}{}", page.split(START).next().unwrap(), tables(lab));
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&path, expected).unwrap();
        } else {
            assert!(
                page == expected,
                "{path} is out of date: run UPDATE_DOCS=1 cargo test --test views docs"
            );
        }
    }
}
