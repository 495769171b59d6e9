//! Readouts and rows as CSV that is safe to open in a spreadsheet.

use super::{Cell, Rows, Values};
use crate::plot::Point;
use std::ops::Range;

fn field(cell: Cell) -> String {
    match cell {
        Cell::Number(number) if number.is_finite() => number.to_string(),
        Cell::Number(_) => String::new(),
        // A spreadsheet would run such text as a formula.
        Cell::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{text}")
        }
        Cell::Text(text) => text,
    }
}

/// Some of the rows, so that a million can be written a piece at a time. Row 0 brings the header.
pub fn csv(rows: &Rows, range: Range<usize>) -> String {
    let header = (range.start == 0).then(|| rows.columns.iter().map(|&name| name.into()).collect());
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    for cells in header.into_iter().chain(range.map(&rows.row)) {
        writer
            .write_record(cells.into_iter().map(field))
            .expect("writing to memory cannot fail");
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// Each value is in the unit on screen, unrounded.
pub fn readout_rows(values: &Values) -> Rows<'_> {
    let row = |index: usize| {
        let quantity = &values.0[index];
        let (value, unit) = (quantity.shown().unwrap_or(f64::NAN), quantity.unit);
        let symbol = format!("{}{}", unit.prefix, unit.suffix.trim());
        vec![
            quantity.name.as_str().into(),
            quantity.label.as_str().into(),
            value.into(),
            Cell::Text(symbol),
        ]
    };
    Rows {
        columns: vec!["name", "readout", "value", "unit"],
        count: values.0.len(),
        row: Box::new(row),
    }
}

/// About a dozen points along each of a figure's labelled lines, in the model's units.
pub fn series_rows(series: &[(String, Vec<Point>)]) -> Rows<'_> {
    let mut rows = Vec::new();
    for (name, points) in series.iter().filter(|(_, points)| points.len() > 1) {
        let gaps = (points.len() - 1).min(10);
        rows.extend(
            (0..=gaps).map(|place| (name.as_str(), points[place * (points.len() - 1) / gaps])),
        );
    }
    let count = rows.len();
    let row = move |index: usize| {
        let (name, (x, y)) = rows[index];
        vec![name.into(), x.into(), y.into()]
    };
    Rows {
        columns: vec!["line", "across", "up"],
        count,
        row: Box::new(row),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let row = |_| {
            vec![
                "=SUM(A1)".into(),
                "a, \"b\"".into(),
                (-0.5).into(),
                f64::INFINITY.into(),
            ]
        };
        let rows = Rows {
            columns: vec!["@w", "x", "y", "z"],
            count: 2,
            row: Box::new(row),
        };
        let line = "'=SUM(A1),\"a, \"\"b\"\"\",-0.5,\n";
        assert_eq!(csv(&rows, 0..1), format!("'@w,x,y,z\n{line}"));
        assert_eq!(csv(&rows, 1..2), line);
    }
}
