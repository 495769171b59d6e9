//! Markdown and LaTeX as HTML in which nothing that the author wrote can run or load.

use crate::scenario::{Blank, Cx, Job, Partial};
use pulldown_cmark::{Event, Options, Tag, TagEnd};
use pulldown_latex::config::{DisplayMode, RenderConfig};
use serde::{Deserialize, Serialize};

/// Longer formulas, and those that define macros, could take any time to expand.
const LONGEST_FORMULA: usize = 1_000;
const MACRO_MAKERS: [&str; 8] = [
    "\\def",
    "\\gdef",
    "\\edef",
    "\\xdef",
    "\\let",
    "\\futurelet",
    "newcommand",
    "providecommand",
];
const ELEMENTS: [&str; 20] = [
    "math",
    "mrow",
    "mi",
    "mn",
    "mo",
    "mtext",
    "mspace",
    "msub",
    "msup",
    "msubsup",
    "mfrac",
    "msqrt",
    "mroot",
    "mover",
    "munder",
    "munderover",
    "mtable",
    "mtr",
    "mtd",
    "mpadded",
];
const ATTRIBUTES: [&str; 17] = [
    "display",
    "displaystyle",
    "scriptlevel",
    "mathvariant",
    "stretchy",
    "symmetric",
    "largeop",
    "movablelimits",
    "accent",
    "lspace",
    "rspace",
    "minsize",
    "maxsize",
    "width",
    "height",
    "linethickness",
    "class",
];

/// Renders several texts. It is a job so that the parsers stay out of the first load.
#[derive(Serialize, Deserialize)]
pub struct Render(pub Vec<String>);

impl Job for Render {
    const NAME: &str = "render";
    type Out = Vec<String>;

    fn run(self, _: &Cx) -> Result<impl Iterator<Item = Partial<Vec<String>>> + 'static, Blank> {
        Ok(Partial::whole(
            self.0.iter().map(|text| html(text)).collect(),
        ))
    }
}

fn html(markdown: &str) -> String {
    let mut linked = false;
    let events =
        pulldown_cmark::Parser::new_ext(markdown, Options::ENABLE_MATH).filter_map(|event| {
            match event {
                Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
                Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
                Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
                // An image would be a request to somebody else's server; its description stays.
                Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
                Event::Start(Tag::Link { dest_url, .. }) => {
                    linked = dest_url.starts_with("https://") || dest_url.starts_with("http://");
                    let address = html_escape::encode_double_quoted_attribute(&*dest_url);
                    linked.then(|| {
                        Event::InlineHtml(
                            format!(r#"<a href="{address}" target="_blank" rel="noreferrer">"#)
                                .into(),
                        )
                    })
                }
                Event::End(TagEnd::Link) => linked.then_some(event),
                Event::InlineMath(latex) => {
                    Some(mathml(&latex, DisplayMode::Inline).unwrap_or(Event::Code(latex)))
                }
                Event::DisplayMath(latex) => {
                    Some(mathml(&latex, DisplayMode::Block).unwrap_or(Event::Code(latex)))
                }
                other => Some(other),
            }
        });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// `None` unless the formula gives plain, well-formed MathML.
fn mathml(latex: &str, display_mode: DisplayMode) -> Option<Event<'static>> {
    if latex.len() > LONGEST_FORMULA || MACRO_MAKERS.iter().any(|command| latex.contains(command)) {
        return None;
    }
    let (storage, mut text) = (pulldown_latex::Storage::new(), String::new());
    let config = RenderConfig {
        display_mode,
        ..RenderConfig::default()
    };
    pulldown_latex::push_mathml(
        &mut text,
        pulldown_latex::Parser::new(latex, &storage),
        config,
    )
    .ok()?;
    // The converter leaves `<` unescaped, and escapes its own spaces twice.
    let text = text
        .replace("><</", ">&lt;</")
        .replace("&amp;nbsp;", "\u{a0}");
    let plain = |node: roxmltree::Node| {
        let attributes_known = node
            .attributes()
            .all(|attribute| ATTRIBUTES.contains(&attribute.name()));
        node.is_root()
            || node.is_text()
            || (ELEMENTS.contains(&node.tag_name().name()) && attributes_known)
    };
    let safe = !text.contains("<!")
        && roxmltree::Document::parse(&text)
            .ok()?
            .descendants()
            .all(plain);
    safe.then(|| Event::InlineHtml(text.into()))
}

#[cfg(test)]
mod tests {
    use super::html;

    #[test]
    fn formulas_become_mathml() {
        for formula in [
            r"$x < t$",
            r"$a > b \le c$",
            r"$$\frac{\text{prize}}{a_g (1 - s)}$$",
            r"$\sqrt{d^\top C d}\,\mathrm{Err}_S(h^*) \in \left[0, \hat\theta\right]$",
            r"$\sum_g \max(0, |x|) \mid \mathbb{E}$",
        ] {
            assert!(
                html(formula).contains("<math"),
                "{formula}: {}",
                html(formula)
            );
        }
        assert!(!html(r"$a\ b$").contains("nbsp"));
        assert_eq!(html("From $5 to $10"), "<p>From $5 to $10</p>\n");
    }

    #[test]
    fn nothing_an_author_writes_runs_or_loads() {
        let attempts = [
            "<script>alert(1)</script>",
            "a <img src=x onerror=alert(1)> b",
            "[a](javascript:alert(1)) <javascript:alert(1)> [b](data:text/html,x)",
            "![a](https://example.org/pixel.png)",
            r"$\text{<img src=x onerror=alert(1)>}$ $\operatorname{<img src=x>}$ $\<img src=x>$",
            r"$\def\a{\a\a}\a$",
        ];
        for attempt in attempts {
            let html = html(attempt);
            assert!(
                !["<script", "<img", "href"]
                    .iter()
                    .any(|tag| html.contains(tag)),
                "{html}"
            );
        }
        assert!(html("[a](https://example.org/\"onclick=\"x)").contains("&quot;onclick"));
    }
}
