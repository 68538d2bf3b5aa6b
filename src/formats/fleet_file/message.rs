//! Everything that the reader can say about a line: why it is refused, or why it gets a notice.

use std::fmt;

use crate::game::{Error, LayoutError, Rules, column_letter};
use crate::support::{plural, quoted};

/// Something about one line, with the number of that line. Lines count from 1.
pub type Numbered<T> = (usize, T);

/// Why a line is refused. The messages below show what each value is.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The file has no form. This line fits none, and nor do so many later ones.
    NoForm(String, usize),
    /// The line does not fit the file's form.
    Misfit(String, String),
    /// The line would fit the file's form but for this one field.
    BadField(String, &'static str, String),
    TwoWays,
    NoSize(String),
    UnclearDirection(String),
    Comment,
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
    UnknownColumn(String),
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

const HEADER_ADVICE: &str = "\
If the file has one ship a line, put a header above them that names each column:
  type, size, X, Y, direction
Other labels are symbol, bow, stern, row, column, x1 y1 x2 y2 for the two ends,
and notes for a column to skip. If its numbers count from 0, begin with: from 0";

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match self {
            Self::NoForm(text, 0) => {
                format!("{} fits no known form.\n{HEADER_ADVICE}", quoted(text))
            }
            Self::NoForm(text, later) => {
                let text = quoted(text);
                let later = plural(*later, "later line");
                format!("{text} and {later} fit no known form.\n{HEADER_ADVICE}")
            }
            Self::Misfit(text, form) => format!("{} does not fit the form {form}", quoted(text)),
            Self::BadField(text, column, form) => {
                format!("{} cannot be the {column} in the form {form}", quoted(text))
            }
            Self::TwoWays => "it can be read in two ways: add a header to name its columns".into(),
            Self::NoSize(text) => format!("{} has no size", quoted(text)),
            Self::UnclearDirection(why) => why.clone(),
            Self::Comment => "it has no size, as # starts a comment: quote a type with a #".into(),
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
            Self::Label(name) => format!("{} is a label: quote it if it is a ship", quoted(name)),
            Self::Quantity => "it gives a quantity: write one line for each ship".into(),
            Self::NumberedList => {
                "the numbers may be a list's: put each size after its type".into()
            }
            Self::UnknownColumn(label) => {
                format!("the header has an unknown column {}.\n{HEADER_ADVICE}", quoted(label))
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

/// Why a line that was read may have been meant otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    OtherForm,
    OtherSeparator,
    OtherReading,
    SplitCell,
    FieldInType,
    SymbolForDirection,
    MissingCell,
    LoneSquare,
    UnusualSize,
}

/// What the player is told about a line that was not refused.
#[derive(Debug, PartialEq)]
pub enum Notice {
    Title(String),
    /// The ship that the line was taken for, why we are not sure, and the file's form.
    Doubtful(String, Doubt, String),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (ship, doubt, form) = match self {
            Notice::Title(text) => return write!(f, "skipped as a title: {}", quoted(text)),
            Notice::Doubtful(ship, doubt, form) => (ship, doubt, form),
        };
        let rewrite = &format!("write it like the rest ({form}), or put # before it");
        let (why, cure): (_, &str) = match doubt {
            Doubt::OtherForm => ("it does not have the file's form", rewrite),
            Doubt::OtherSeparator => ("it does not have the file's separator", rewrite),
            Doubt::OtherReading => ("it has another reading", "quote the type, or add a header"),
            Doubt::FieldInType => ("part of that type could be a field", "quote the type"),
            Doubt::SplitCell => ("its type shares a cell with a field", "quote the type"),
            Doubt::SymbolForDirection => ("its symbol is in the direction's place", "add a header"),
            Doubt::MissingCell => ("a cell is missing", "fill in every column"),
            Doubt::LoneSquare => ("it names only one square", "give both its ends"),
            Doubt::UnusualSize => ("that is not its usual size", "write it as type, size, X, Y"),
        };
        write!(f, "read as {ship}, but {why}. If that is wrong, {cure}.")
    }
}
