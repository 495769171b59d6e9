//! A scene as a QR code, and as snippets for other people's pages.

use super::{Blank, Cx, Job, Partial, Route};
use qrcodegen::QrCodeEcc;
use serde::{Deserialize, Serialize};

pub struct Snippet {
    pub name: &'static str,
    pub advice: &'static str,
    pub text: String,
}

/// `page` is the address before the `#`.
pub fn snippets(page: &str, route: &Route, title: &str) -> Vec<Snippet> {
    let embedded = |keys: &[&str]| {
        let mut route = route.clone();
        keys.iter().for_each(|key| route.query.set(key, "1".into()));
        format!("{page}{route}")
    };
    let attribute = html_escape::encode_double_quoted_attribute::<str>;
    let iframe = |keys: &[&str], source: &str, height: usize, extra: &str| {
        let (address, title) = (embedded(keys), attribute(title));
        format!(
            r#"<iframe {source}="{}" title="{title}" width="100%" height="{height}" style="border: 0"{extra}></iframe>"#,
            attribute(&address)
        )
    };
    let folder = page
        .split('?')
        .next()
        .and_then(|path| path.rsplit_once('/'))
        .map_or("", |(folder, _)| folder);
    let (folder, scenario) = (attribute(folder), route.query.to_string());
    let element = format!(
        r#"<goodhart-lab lab="{}" view="{}" scenario="{}"></goodhart-lab>"#,
        route.lab,
        route.view,
        attribute(&scenario)
    );
    let deck = format!(r#"<script src="{folder}/reveal-keys.js"></script>"#);
    vec![
        Snippet {
            name: "iframe",
            advice: "For any page, and for Canvas and Moodle, which drop scripts.",
            text: iframe(&["embed"], "src", 640, ""),
        },
        Snippet {
            name: "Element",
            advice: "One script serves any number of labs on a page. It needs the whole dist folder, not the single file.",
            text: format!(
                "<script type=\"module\" src=\"{folder}/goodhart.js\"></script>\n{element}"
            ),
        },
        Snippet {
            name: "reveal.js",
            advice: "Load the script once per deck: it keeps the deck’s keys working after a click in the lab.",
            text: format!(
                "<section>\n  {}\n</section>\n{deck}",
                iframe(&["embed"], "data-src", 640, "")
            ),
        },
        Snippet {
            name: "Quarto",
            advice: "data-external keeps Quarto from copying the lab into the document.",
            text: format!(
                "```{{=html}}\n{}\n```",
                iframe(&["embed"], "src", 640, r#" data-external="1""#)
            ),
        },
        Snippet {
            name: "MyST",
            advice: "For Jupyter Book and other MyST sites.",
            text: format!(
                ":::{{iframe}} {}\n:width: 100%\n{title}\n:::",
                embedded(&["embed"])
            ),
        },
    ]
}

/// Encodes a link as the dark squares of a QR code.
#[derive(Serialize, Deserialize)]
pub struct QrCode(pub String);

#[derive(Clone, Serialize, Deserialize)]
pub struct Squares {
    pub side: i32,
    /// SVG path data, one unit to a square.
    pub path: String,
}

impl Job for QrCode {
    const NAME: &str = "qr-code";
    type Out = Squares;

    fn run(self, _: &Cx) -> Result<impl Iterator<Item = Partial<Squares>> + 'static, Blank> {
        let code = qrcodegen::QrCode::encode_text(&self.0, QrCodeEcc::Low)
            .map_err(|_| Blank::Because("This link is too long for a QR code.".into()))?;
        let side = code.size();
        let dark = (0..side * side)
            .map(|index| (index % side, index / side))
            .filter(|&(x, y)| code.get_module(x, y));
        Ok(Partial::whole(Squares {
            side,
            path: dark.map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect(),
        }))
    }
}
