//! What each table holds. `www/data/README.md` says how the columns were derived.

use super::Unit::{self, Level, Of, YesNo};
use super::{Attribute, DataSet};
use crate::model::improvement::adaptation::Forbidden;
use crate::model::improvement::game::Role;

pub static ALL: [&DataSet; 4] = [&CREDIT, &ADULT, &GERMAN, &SPAMBASE];

const fn immutable(key: &'static str, name: &'static str, unit: Unit) -> Attribute {
    Attribute {
        key,
        name,
        unit,
        role: Role::Immutable,
        forbidden: Forbidden::Neither,
    }
}

const fn improvable(key: &'static str, name: &'static str, unit: Unit) -> Attribute {
    Attribute {
        role: Role::Improvable,
        ..immutable(key, name, unit)
    }
}

const fn manipulable(key: &'static str, name: &'static str, unit: Unit) -> Attribute {
    Attribute {
        role: Role::Manipulable,
        ..immutable(key, name, unit)
    }
}

pub static CREDIT: DataSet = DataSet {
    key: "credit",
    title: "Taiwan credit",
    file: "credit.csv",
    row: "card holder",
    favourable: "does not default next month",
    credit: "Default of Credit Card Clients: I-Cheng Yeh (2009), UCI, CC BY 4.0",
    attributes: &[
        improvable("education", "Education", Level),
        improvable("late_months", "Months paid late", Of("of 6")),
        improvable("delay", "Present delay", Of("months")),
        manipulable("bill", "Latest bill", Of("NT$")),
        manipulable("payment", "Latest payment", Of("NT$")),
        manipulable("largest_payment", "Largest payment", Of("NT$")),
        manipulable("clear_months", "Months with nothing owed", Of("of 6")),
        immutable("limit", "Credit limit", Of("NT$")),
        immutable("age", "Age", Of("years")),
        immutable("married", "Married", YesNo),
        immutable("sex", "Sex", Level),
    ],
};

pub static ADULT: DataSet = DataSet {
    key: "adult",
    title: "Adult",
    file: "adult.csv",
    row: "person",
    favourable: "earns over $50,000 a year",
    credit: "Adult: Barry Becker and Ronny Kohavi (1996), UCI, CC BY 4.0",
    attributes: &[
        Attribute {
            forbidden: Forbidden::Fall,
            ..improvable("education", "Education", Level)
        },
        manipulable("hours", "Working time", Of("hours a week")),
        manipulable("capital_gain", "Capital gain", Of("US$")),
        manipulable("capital_loss", "Capital loss", Of("US$")),
        immutable("age", "Age", Of("years")),
        immutable("married", "Married", YesNo),
        immutable("male", "Male", YesNo),
        immutable("white", "White", YesNo),
        immutable("us_native", "From the United States", YesNo),
    ],
};

/// Its code books disagree about what the levels mean, so only the columns are named.
pub static GERMAN: DataSet = DataSet {
    key: "german",
    title: "German credit",
    file: "german.csv",
    row: "borrower",
    favourable: "is a good credit risk",
    credit: "Statlog German Credit: Hans Hofmann (1994), UCI, CC BY 4.0",
    attributes: &[
        improvable("checking", "Checking account", Level),
        improvable("savings", "Savings", Level),
        improvable("employment", "Time in employment", Level),
        improvable("other_plans", "Other instalment plans", Level),
        improvable("guarantor", "Guarantor", Level),
        improvable("housing", "Housing", Level),
        manipulable("duration", "Duration of the loan", Of("months")),
        manipulable("amount", "Amount of the loan", Of("DM")),
        manipulable("instalment_rate", "Instalment rate", Level),
        manipulable("telephone", "Telephone", Level),
        immutable("age", "Age", Of("years")),
        immutable("residence", "Time at this address", Level),
        immutable("history", "Credit history", Level),
    ],
};

/// Word frequencies, then any other attributes.
macro_rules! words_then {
    ($($word:literal)*; $($other:expr,)*) => {
        &[$(improvable($word, concat!("“", $word, "”"), Of("% of words")),)* $($other,)*]
    };
}

const CHARACTER_SHARE: Unit = Of("% of characters");

pub static SPAMBASE: DataSet = DataSet {
    key: "spambase",
    title: "Spambase",
    file: "spambase.csv",
    row: "email",
    favourable: "is not spam",
    credit: "Spambase: Mark Hopkins, Erik Reeber, George Forman and Jaap Suermondt (1999), UCI, CC BY 4.0",
    attributes: words_then![
        "make" "address" "all" "3d" "our" "over" "remove" "internet" "order" "mail" "receive" "will"
        "people" "report" "addresses" "free" "business" "email" "you" "credit" "your" "font" "000"
        "money" "hp" "hpl" "george" "650" "lab" "labs" "telnet" "857" "data" "415" "85" "technology"
        "1999" "parts" "pm" "direct" "cs" "meeting" "original" "project" "re" "edu" "table"
        "conference";
        manipulable("charSemicolon", "Semicolons", CHARACTER_SHARE),
        manipulable("charRoundbracket", "Round brackets", CHARACTER_SHARE),
        manipulable("charSquarebracket", "Square brackets", CHARACTER_SHARE),
        manipulable("charExclamation", "Exclamation marks", CHARACTER_SHARE),
        manipulable("charDollar", "Dollar signs", CHARACTER_SHARE),
        manipulable("charHash", "Hash signs", CHARACTER_SHARE),
        manipulable("capitalAve", "Mean run of capitals", Of("letters")),
        manipulable("capitalLong", "Longest run of capitals", Of("letters")),
        manipulable("capitalTotal", "Capitals in all", Of("letters")),
    ],
};
