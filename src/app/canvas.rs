//! Replays a drawing to a canvas.
//!
//! Shapes go through plotters-canvas. Dashes, halos and images, which it lacks, go to the context.

use super::browser;
use crate::plot::raster::Pixels;
use crate::plot::{
    Align, Dash, Drawing, FONT_FAMILY, Font, Ink, Op, Paint, Pen, Point, Theme, text_width,
};
use plotters::style::{RGBAColor, ShapeStyle};
use plotters_backend::DrawingBackend;
use plotters_canvas::CanvasBackend;
use std::rc::Rc;
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

/// plotters takes whole coordinates, so its unit is this fraction of a pixel.
const FINE: f64 = 8.0;

struct Surface {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    backend: CanvasBackend,
    theme: Theme,
    /// Device pixels to one of the drawing.
    ratio: f64,
    dash: Dash,
    font: Option<(f64, bool)>,
}

impl Surface {
    fn new(canvas: HtmlCanvasElement) -> Option<Self> {
        let context = canvas.get_context("2d").ok()??.unchecked_into();
        let backend = CanvasBackend::with_canvas_object(canvas.clone())?;
        Some(Self {
            canvas,
            context,
            backend,
            theme: Theme::Light,
            ratio: 1.0,
            dash: Dash::Solid,
            font: None,
        })
    }

    fn resize(&mut self, (width, height): (f64, f64), theme: Theme, ratio: f64) {
        self.canvas
            .set_width((width * ratio).round().max(1.0) as u32);
        self.canvas
            .set_height((height * ratio).round().max(1.0) as u32);
        self.context.scale(ratio / FINE, ratio / FINE).ok();
        self.context.set_line_join("round");
        (self.theme, self.ratio, self.dash, self.font) = (theme, ratio, Dash::Solid, None);
    }

    /// The whole canvas, in the backend's unit.
    fn extent(&self) -> (f64, f64) {
        (
            f64::from(self.canvas.width()) * FINE / self.ratio,
            f64::from(self.canvas.height()) * FINE / self.ratio,
        )
    }

    fn clear(&mut self) {
        let (width, height) = self.extent();
        self.context.set_fill_style_str(&self.theme.hex(Ink::Paper));
        self.context
            .fill_rect(0.0, 0.0, width + FINE, height + FINE);
    }

    fn fill(&self, paint: Paint) -> ShapeStyle {
        let [red, green, blue] = self.theme.rgb(paint.ink);
        ShapeStyle {
            color: RGBAColor(red, green, blue, paint.opacity),
            filled: true,
            stroke_width: 0,
        }
    }

    fn stroke(&mut self, pen: Pen) -> ShapeStyle {
        if std::mem::replace(&mut self.dash, pen.dash) != pen.dash {
            let lengths: js_sys::Array = pen
                .dash
                .pattern()
                .iter()
                .map(|length| JsValue::from(length * FINE))
                .collect();
            self.context.set_line_dash(&lengths).ok();
        }
        ShapeStyle {
            filled: false,
            stroke_width: (pen.width * FINE).round() as u32,
            ..self.fill(pen.paint)
        }
    }

    /// Puts the edges of an upright or level line of this width on device pixels.
    fn sharpen(&self, (x, y): Point, width: f64) -> (i32, i32) {
        let half = (width * self.ratio).round() / 2.0;
        let snap = |along: f64| ((along * self.ratio - half).round() + half) / self.ratio;
        fine((snap(x), snap(y)))
    }

    fn paint(&mut self, op: &Op) {
        let radius_of = |radius: &f64| (radius * FINE).round() as u32;
        // A shape that the browser refuses is left out; the rest of the figure still stands.
        match op {
            Op::Line { points, pen } => {
                let style = self.stroke(*pen);
                match points[..] {
                    [from, to] if from.0 == to.0 || from.1 == to.1 => self
                        .backend
                        .draw_path(
                            [self.sharpen(from, pen.width), self.sharpen(to, pen.width)],
                            &style,
                        )
                        .ok(),
                    _ => self
                        .backend
                        .draw_path(points.iter().copied().map(fine), &style)
                        .ok(),
                }
            }
            Op::Polygon { points, paint } => self
                .backend
                .fill_polygon(points.iter().copied().map(fine), &self.fill(*paint))
                .ok(),
            Op::Block { rect, paint } => {
                let [from, to] = [(rect.left, rect.top), (rect.right, rect.bottom)]
                    .map(|corner| self.sharpen(corner, 0.0));
                self.backend
                    .draw_rect(from, to, &self.fill(*paint), true)
                    .ok()
            }
            Op::Disc { at, radius, paint } => self
                .backend
                .draw_circle(fine(*at), radius_of(radius), &self.fill(*paint), true)
                .ok(),
            Op::Ring { at, radius, pen } => {
                let style = self.stroke(*pen);
                self.backend
                    .draw_circle(fine(*at), radius_of(radius), &style, false)
                    .ok()
            }
            Op::Text {
                at,
                text,
                font,
                align,
                upright,
                halo,
            } => self.write(*at, text, *font, *align, *upright, *halo),
            Op::Image { rect, image } => {
                image_of(&image.pixels(self.theme, self.ratio)).and_then(|source| {
                    let [left, top, width, height] =
                        [rect.left, rect.top, rect.width(), rect.height()]
                            .map(|length| length * FINE);
                    self.context.set_image_smoothing_enabled(image.is_smooth());
                    self.context
                        .draw_image_with_html_canvas_element_and_dw_and_dh(
                            &source, left, top, width, height,
                        )
                        .ok()
                })
            }
        };
    }

    fn write(
        &mut self,
        at: Point,
        text: &str,
        font: Font,
        align: Align,
        upright: bool,
        halo: bool,
    ) -> Option<()> {
        if self.font.replace((font.size, font.bold)) != Some((font.size, font.bold)) {
            self.context.set_font(&format!(
                "{} {}px {FONT_FAMILY}",
                if font.bold { "bold" } else { "normal" },
                font.size * FINE
            ));
        }
        self.context.set_text_align(match align {
            Align::Left => "left",
            Align::Centre => "center",
            Align::Right => "right",
        });
        let (mut x, mut y) = (at.0 * FINE, at.1 * FINE);
        if upright {
            self.context.transform(0.0, -1.0, 1.0, 0.0, 0.0, 0.0).ok()?;
            (x, y) = (-y, x);
        }
        // Where the fonts are missing, a wider substitute is squeezed into the room that was planned.
        let room = (1.06 * text_width(text, font) + 3.0) * FINE;
        if halo {
            self.stroke(Ink::Paper.pen(4.0));
            self.context
                .set_stroke_style_str(&self.theme.hex(Ink::Paper));
            self.context.set_line_width(4.0 * FINE);
            self.context
                .stroke_text_with_max_width(text, x, y, room)
                .ok();
        }
        self.context.set_fill_style_str(&self.theme.hex(font.ink));
        self.context.fill_text_with_max_width(text, x, y, room).ok();
        if upright {
            self.context.transform(0.0, 1.0, -1.0, 0.0, 0.0, 0.0).ok()?;
        }
        Some(())
    }
}

fn fine((x, y): Point) -> (i32, i32) {
    ((x * FINE).round() as i32, (y * FINE).round() as i32)
}

fn image_of(pixels: &Pixels) -> Option<HtmlCanvasElement> {
    let mut surface = Surface::new(browser::create("canvas"))?;
    surface.resize(
        (pixels.width as f64, pixels.height as f64),
        Theme::Light,
        1.0,
    );
    let data = ImageData::new_with_u8_clamped_array(
        Clamped(pixels.rgba.as_flattened()),
        pixels.width as u32,
    )
    .ok()?;
    surface.context.put_image_data(&data, 0.0, 0.0).ok()?;
    Some(surface.canvas)
}

/// Pixels as a PNG in a data URL.
pub fn embed(pixels: &Pixels) -> String {
    image_of(pixels)
        .and_then(|canvas| canvas.to_data_url().ok())
        .unwrap_or_default()
}

/// Keeps a canvas showing the latest drawing, repainting the still layer only when it changes.
pub struct Painter {
    shown: Surface,
    still: Surface,
    last: Option<Rc<Drawing>>,
}

impl Painter {
    pub fn new(canvas: HtmlCanvasElement) -> Option<Self> {
        Some(Self {
            shown: Surface::new(canvas)?,
            still: Surface::new(browser::create("canvas"))?,
            last: None,
        })
    }

    pub fn paint(&mut self, drawing: &Rc<Drawing>, theme: Theme, ratio: f64) {
        let last = self.last.replace(Rc::clone(drawing));
        let last = last.filter(|last| {
            (last.size, self.shown.theme, self.shown.ratio) == (drawing.size, theme, ratio)
        });
        if last.is_none() {
            self.shown.resize(drawing.size, theme, ratio);
            self.still.resize(drawing.size, theme, ratio);
        }
        if last.is_none_or(|last| last.still != drawing.still) {
            self.still.clear();
            drawing.still.iter().for_each(|op| self.still.paint(op));
        }
        let (width, height) = self.shown.extent();
        self.shown.context.set_image_smoothing_enabled(false);
        self.shown
            .context
            .draw_image_with_html_canvas_element_and_dw_and_dh(
                &self.still.canvas,
                0.0,
                0.0,
                width,
                height,
            )
            .ok();
        drawing.live.iter().for_each(|op| self.shown.paint(op));
    }
}
