//! A drawing as an SVG file.

use super::raster::Pixels;
use super::{Align, Drawing, FONT_FAMILY, Ink, Op, Paint, Pen, Point, Theme};
use svg::Node;
use svg::node::Text;
use svg::node::element::Element;

/// `embed` turns the pixels of a crowd or a heat map into a data URL.
pub fn write(
    drawing: &Drawing,
    theme: Theme,
    title: &str,
    embed: &dyn Fn(&Pixels) -> String,
) -> String {
    let (width, height) = drawing.size;
    let mut root = element("svg", &[("width", width), ("height", height)]);
    root.assign("xmlns", "http://www.w3.org/2000/svg");
    root.assign("viewBox", format!("0 0 {width} {height}"));
    root.assign("font-family", FONT_FAMILY);
    root.assign("stroke-linejoin", "round");
    let mut name = Element::new("title");
    name.append(Text::new(title));
    root.append(name);
    root.append(filled(
        element("rect", &[("width", width), ("height", height)]),
        Ink::Paper.into(),
        theme,
    ));
    for op in drawing.ops() {
        root.append(convert(op, theme, embed));
    }
    root.to_string()
}

fn convert(op: &Op, theme: Theme, embed: &dyn Fn(&Pixels) -> String) -> Element {
    let circle =
        |at: &Point, radius: &f64| element("circle", &[("cx", at.0), ("cy", at.1), ("r", *radius)]);
    let boxed = |name, rect: &super::Rect| {
        element(
            name,
            &[
                ("x", rect.left),
                ("y", rect.top),
                ("width", rect.width()),
                ("height", rect.height()),
            ],
        )
    };
    match op {
        Op::Line { points, pen } => stroked(through("polyline", points), *pen, theme),
        Op::Polygon { points, paint } => filled(through("polygon", points), *paint, theme),
        Op::Block { rect, paint } => filled(boxed("rect", rect), *paint, theme),
        Op::Disc { at, radius, paint } => filled(circle(at, radius), *paint, theme),
        Op::Ring { at, radius, pen } => stroked(circle(at, radius), *pen, theme),
        Op::Image { rect, image } => {
            let mut node = boxed("image", rect);
            node.assign("preserveAspectRatio", "none");
            node.assign(
                "style",
                if image.is_smooth() {
                    ""
                } else {
                    "image-rendering:pixelated"
                },
            );
            node.assign("href", embed(&image.pixels(theme, 2.0)));
            node
        }
        Op::Text {
            at,
            text,
            font,
            align,
            upright,
            halo,
        } => {
            let node = element(
                "text",
                &[("x", at.0), ("y", at.1), ("font-size", font.size)],
            );
            let mut node = filled(node, font.ink.into(), theme);
            node.assign(
                "text-anchor",
                match align {
                    Align::Left => "start",
                    Align::Centre => "middle",
                    Align::Right => "end",
                },
            );
            if font.bold {
                node.assign("font-weight", "bold");
            }
            if *upright {
                node.assign("transform", format!("rotate(-90 {:.2} {:.2})", at.0, at.1));
            }
            if *halo {
                node.assign("stroke", theme.hex(Ink::Paper));
                node.assign("stroke-width", "4");
                node.assign("paint-order", "stroke");
            }
            node.append(Text::new(text.as_str()));
            node
        }
    }
}

fn element(name: &str, numbers: &[(&str, f64)]) -> Element {
    let mut node = Element::new(name);
    for (attribute, value) in numbers {
        node.assign(*attribute, format!("{}", (value * 100.0).round() / 100.0));
    }
    node
}

fn through(name: &str, points: &[Point]) -> Element {
    let mut node = Element::new(name);
    node.assign(
        "points",
        points
            .iter()
            .map(|(x, y)| format!("{x:.2},{y:.2}"))
            .collect::<Vec<_>>()
            .join(" "),
    );
    node
}

fn filled(mut node: Element, paint: Paint, theme: Theme) -> Element {
    node.assign("fill", theme.hex(paint.ink));
    if paint.opacity < 1.0 {
        node.assign("fill-opacity", format!("{:.3}", paint.opacity));
    }
    node
}

fn stroked(mut node: Element, pen: Pen, theme: Theme) -> Element {
    node.assign("fill", "none");
    node.assign("stroke", theme.hex(pen.paint.ink));
    node.assign("stroke-width", format!("{:.2}", pen.width));
    if pen.paint.opacity < 1.0 {
        node.assign("stroke-opacity", format!("{:.3}", pen.paint.opacity));
    }
    if let pattern @ [_, ..] = pen.dash.pattern() {
        node.assign(
            "stroke-dasharray",
            pattern
                .iter()
                .map(f64::to_string)
                .collect::<Vec<_>>()
                .join(" "),
        );
    }
    node
}
