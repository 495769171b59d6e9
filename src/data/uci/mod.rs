//! Four labelled tables from the UCI repository. They are fetched on first use, not compiled in.

mod catalogue;

pub use catalogue::{ADULT, ALL, CREDIT, GERMAN, SPAMBASE};

use crate::model::common::features::{Features, Scale};
use crate::model::improvement::adaptation::Forbidden;
use crate::model::improvement::game::Role;

const LABEL: &str = "favourable";

#[derive(Debug, PartialEq)]
pub struct DataSet {
    pub key: &'static str,
    pub title: &'static str,
    /// Its name in `www/data/`.
    pub file: &'static str,
    /// What one row is.
    pub row: &'static str,
    /// The outcome that a row would like.
    pub favourable: &'static str,
    pub credit: &'static str,
    pub attributes: &'static [Attribute],
}

#[derive(Debug, PartialEq)]
pub struct Attribute {
    /// Its heading in the file.
    pub key: &'static str,
    pub name: &'static str,
    pub unit: Unit,
    /// A teaching assumption, not a causal finding.
    pub role: Role,
    /// A move that makes no sense in life, which a view may offer to discourage.
    pub forbidden: Forbidden,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// 1 for yes and 0 for no.
    YesNo,
    /// The source's code for a category.
    Level,
    Of(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadError {
    /// Some other file arrived, such as a host's error page.
    WrongHeader,
    /// Counted from 1, after the header.
    BadRow(usize),
    NoRows,
}

/// A data set's rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Records {
    /// Standardised over the whole table.
    pub features: Features,
    /// Turn each feature back into its own units.
    pub scales: Vec<Scale>,
    pub favourable: Vec<bool>,
}

impl DataSet {
    pub fn roles(&self) -> Vec<Role> {
        self.attributes
            .iter()
            .map(|attribute| attribute.role)
            .collect()
    }

    /// Reads the bytes of [`Self::file`].
    pub fn read(&self, bytes: &[u8]) -> Result<Records, ReadError> {
        let mut reader = csv::Reader::from_reader(bytes);
        let keys = self
            .attributes
            .iter()
            .map(|attribute| attribute.key)
            .chain([LABEL]);
        if !reader.headers().is_ok_and(|header| header.iter().eq(keys)) {
            return Err(ReadError::WrongHeader);
        }
        let width = self.attributes.len();
        let (mut values, mut favourable) = (Vec::new(), Vec::new());
        let mut record = csv::StringRecord::new();
        loop {
            let fault = ReadError::BadRow(favourable.len() + 1);
            if !reader.read_record(&mut record).map_err(|_| fault)? {
                break;
            }
            for field in record.iter().take(width) {
                values.push(
                    field
                        .parse()
                        .ok()
                        .filter(|value: &f64| value.is_finite())
                        .ok_or(fault)?,
                );
            }
            favourable.push(match &record[width] {
                "1" => true,
                "0" => false,
                _ => return Err(fault),
            });
        }
        if favourable.is_empty() {
            return Err(ReadError::NoRows);
        }
        let mut features = Features::from_fn(favourable.len(), width, |row, column| {
            values[row * width + column]
        });
        let scales = features.standardise();
        Ok(Records {
            features,
            scales,
            favourable,
        })
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;

    #[test]
    fn each_file_matches_its_description() {
        let expected = [
            (30_000, 23_364, 64_732.0),
            (48_842, 11_687, 492_234.0),
            (1_000, 700, 2_577.0),
            (4_601, 2_788, 481.05),
        ];
        for (set, (rows, favourable, first_sum)) in ALL.iter().zip(expected) {
            let records = set
                .read(&std::fs::read(format!("www/data/{}", set.file)).unwrap())
                .unwrap();
            assert_eq!(records.features.people(), rows);
            assert_eq!(
                records.favourable.iter().filter(|&&label| label).count(),
                favourable
            );
            let restored = records
                .features
                .column(0)
                .iter()
                .map(|&value| records.scales[0].restore(value));
            assert!(
                (restored.sum::<f64>() - first_sum).abs() < 1e-4,
                "{}",
                set.key
            );
        }
    }

    #[test]
    fn damaged_files_are_refused() {
        let header = "education,hours,capital_gain,capital_loss,age,married,male,white,us_native,favourable\n";
        let read = |rows: &str| ADULT.read(format!("{header}{rows}").as_bytes());
        assert_eq!(ADULT.read(b"<!doctype html>"), Err(ReadError::WrongHeader));
        assert_eq!(read(""), Err(ReadError::NoRows));
        assert_eq!(
            read("9,40,0,0,30,1,1,1,1,0\n9,40"),
            Err(ReadError::BadRow(2))
        );
        assert_eq!(read("NaN,40,0,0,30,1,1,1,1,0"), Err(ReadError::BadRow(1)));
        assert_eq!(read("9,40,0,0,30,1,1,1,1,2"), Err(ReadError::BadRow(1)));
    }
}
