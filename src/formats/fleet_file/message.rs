//! Everything that the reader can say about a line: why it is refused, or why it gets a notice.

use std::fmt;

use crate::game::{Error, LayoutError, Rules, column_letter};
use crate::support::{plural, printable, quoted};

/// Something about one line, with the number of that line. Lines count from 1.
pub type Numbered<T> = (usize, T);

/// Why a line is refused. The messages below show what each value is.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    NotUtf8,
    RichText,
    SeveralLines,
    /// No line of the file fits any form.
    NoForm {
        line: String,
        would_header_help: bool,
    },
    Misfit {
        line: String,
        form: String,
    },
    /// The line fits the form as far as this field.
    BadField {
        field: String,
        column: &'static str,
        form: String,
    },
    /// The line has another form than the rest, and this is what it would be in theirs.
    Rewrite {
        form: String,
        right: String,
    },
    OtherSeparator {
        here: Option<char>,
        line: usize,
        there: Option<char>,
    },
    /// With the line as it would be if that field were part of the type.
    TypeHoldsAField(String),
    TwoWays(String, String),
    Missing(&'static str),
    NoSize(String),
    LoneSquare,
    NeedsQuotes(String),
    MissingSeparator(String),
    UnclearDirection(String),
    OpenQuote,
    OffGrid(usize),
    CountsFromZero,
    NotStraight,
    Gap(String),
    SquareTwice,
    Disagrees(usize),
    Label(String),
    Quantity,
    NumberedList,
    UnknownColumns(Vec<String>),
    RepeatedColumn(String),
    AboveHeader,
    WrongGrid(usize, usize),
    WrongCount(usize, usize),
    WrongTotal(usize, usize),
    BadDrawing,
    RaggedDrawing(usize, usize),
    BentDrawing(char, String),
    LongLine,
    LongFile,
    TooLong(String, Error),
    Rules(Error),
    Layout(LayoutError),
}

const LABELS: &str = "\
The labels are type, size, X, Y, direction, symbol, bow, stern, position, row,
column, x1 y1 x2 y2 for the two ends, and notes for a column to skip.";

const SAVE_AS_UTF8: &str = "\
the file is not plain text in UTF-8.
In Excel, save it as the type \"CSV UTF-8\". In Notepad, choose Save As, and set
Encoding to UTF-8.";

fn separator_name(separator: Option<char>) -> String {
    separator.map_or("only spaces".to_string(), |separator| format!("\"{separator}\""))
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match self {
            Self::NotUtf8 => SAVE_AS_UTF8.into(),
            Self::RichText => "the file is rich text: save it as plain text (.txt)".into(),
            Self::SeveralLines => {
                "this ship is spread over several lines: write one ship a line".into()
            }
            Self::NoForm { line, would_header_help: false } => {
                format!("{} fits no known form", quoted(line))
            }
            Self::NoForm { line, would_header_help: true } => format!(
                "{} fits no known form.\n\
                 If each line is one ship, put a header above them that names each column.\n\
                 {LABELS}\n\
                 If its numbers count from 0, begin the file with the line: from 0",
                quoted(line)
            ),
            Self::Misfit { line, form } => {
                format!(
                    "{} does not fit the form {form}. If it is no ship, put # before it",
                    quoted(line)
                )
            }
            Self::BadField { field, column, form } => {
                format!("{} cannot be the {column} in the form {form}", quoted(field))
            }
            Self::Rewrite { form, right } => {
                format!("it does not fit the form {form}. Write it as: {}", printable(right))
            }
            Self::OtherSeparator { here, line, there } => format!(
                "it has {} between its fields, and line {line} has {}. Write all ships alike, \
                 and put # before any other line",
                separator_name(*here),
                separator_name(*there)
            ),
            Self::TypeHoldsAField(right) => format!(
                "it has a field too many. If that is part of the type, write: {}",
                printable(right)
            ),
            Self::TwoWays(one, other) => {
                format!("the columns could be {one}; or {other}. Add a header that names them")
            }
            Self::Missing(column) => format!("it has no {column}"),
            Self::NoSize(name) if name.is_empty() => "it has no size".into(),
            Self::NoSize(name) => {
                format!("{} has no size. If it is no ship, put # before it", quoted(name))
            }
            Self::LoneSquare => "it names only one square: give both its ends".into(),
            Self::MissingSeparator(name) => format!(
                "{} looks like a type and a field: separate them as you do the other fields, \
                 or quote it if it is all one type",
                quoted(name)
            ),
            Self::NeedsQuotes(name) => {
                format!("{} hardly looks like a type. If it is one, put it in quotes", quoted(name))
            }
            Self::UnclearDirection(why) => why.clone(),
            Self::OpenQuote => "a quote is opened and never closed".into(),
            Self::OffGrid(size) => {
                let last = column_letter(size - 1);
                format!("it is off the grid, which has columns A to {last} and {size} rows")
            }
            Self::CountsFromZero => "X and Y count from 1, unless the first line is: from 0".into(),
            Self::NotStraight => "its squares are not in one straight line".into(),
            Self::Gap(square) => format!("its squares have a gap at {square}"),
            Self::SquareTwice => "it names a square twice".into(),
            Self::Disagrees(size) => {
                format!("its size or direction disagrees with its {size} squares")
            }
            Self::Label(name) => format!(
                "{} is a label: quote it if it is a ship, or else put # before it",
                quoted(name)
            ),
            Self::Quantity => "it gives a quantity: write one line for each ship".into(),
            Self::NumberedList => {
                "the numbers may be a list's, or a count: put each size after its type".into()
            }
            Self::UnknownColumns(labels) => {
                let named: Vec<String> = labels.iter().take(8).map(|label| quoted(label)).collect();
                let count = plural(labels.len(), "unknown column");
                format!("as a header, it has {count}: {}.\n{LABELS}", named.join(", "))
            }
            Self::RepeatedColumn(label) => format!("the column {} repeats another", quoted(label)),
            Self::AboveHeader => "a ship stands above the header: move it, or put # first".into(),
            Self::WrongGrid(width, height) => {
                let grid = format!("the file is for a grid of {width}x{height}");
                match Rules::new(*width, false) {
                    _ if width != height => format!("{grid}, but grids are square"),
                    Ok(_) => format!("{grid}: use --size {width}"),
                    Err(error) => format!("{grid}, but {error}"),
                }
            }
            Self::WrongCount(stated, ships) => {
                format!("it says {}, and the file has {ships}", plural(*stated, "ship"))
            }
            Self::WrongTotal(ships, squares) => {
                let ships = plural(*ships, "ship");
                let squares = plural(*squares, "square");
                format!("the total is neither the fleet's {ships} nor its {squares}")
            }
            Self::BadDrawing => "a drawing has only letters, and . _ - or ~ for water".into(),
            Self::RaggedDrawing(width, height) => {
                format!("this row has {width} squares, and the drawing has {height} rows")
            }
            Self::BentDrawing(letter, square) => {
                format!("the {letter}s that touch {square} are not one straight run")
            }
            Self::LongLine => "the line is longer than 4 KiB".into(),
            Self::LongFile => "the file is too long for a fleet of at most 100 ships".into(),
            Self::TooLong(name, error) => format!("{name} is too long: {error}"),
            Self::Rules(error) => error.to_string(),
            Self::Layout(error) => error.to_string(),
        })
    }
}

/// What the player is told about a line that was not refused.
#[derive(Debug, PartialEq)]
pub enum Notice {
    Title(String),
    Count(String),
    /// The type and the size of a ship that may not have been meant for one.
    MayBeANote(String, usize),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Notice::Title(line) => write!(f, "skipped as a title: {}", quoted(line)),
            Notice::Count(line) => {
                write!(f, "read as a count: {}. If it is a ship, quote its type.", quoted(line))
            }
            Notice::MayBeANote(name, size) => write!(
                f,
                "read as {} of size {size}, still to be placed. If it is a note, put # before it.",
                quoted(name)
            ),
        }
    }
}
