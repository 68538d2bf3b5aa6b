//! The table of forms, and how a line's fields fill one. `docs/fleet-file.md` prints the same table.

use Column::*;

use super::field::{Field, Look, is_in};
use super::row::FieldRow;
use crate::game::direction_named;
use crate::support::quoted;

/// What a field means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Type,
    Size,
    Symbol,
    /// One square, as `B2` or as `B` and `2`.
    Bow,
    /// Both ends, or every square.
    Squares,
    Direction,
    // Only a header has the rest.
    X,
    Y,
    Stern,
    SternX,
    SternY,
    Notes,
    /// What stands under a `#`.
    RowNumber,
}

/// A file has the first of these forms that fits every ship's line. A line must have the columns
/// on the left, and may stop anywhere among those on the right.
const TABLE: [(&[Column], &[Column]); 15] = [
    (&[Type], &[Size, Bow, Direction, Symbol]),
    (&[Bow, Direction, Size], &[]),
    (&[Type], &[Symbol, Size, Bow, Direction]),
    (&[Symbol, Type], &[Size, Bow, Direction]),
    (&[Size, Type], &[Bow, Direction]),
    (&[Type], &[Bow, Direction, Size]),
    (&[Bow, Direction, Size, Type], &[]),
    (&[Size, Bow], &[Direction]),
    (&[Bow, Size], &[Direction]),
    (&[Type], &[Squares, Size]),
    (&[Type], &[Size, Squares]),
    (&[Symbol, Type], &[Size, Squares]),
    (&[Size, Squares], &[]),
    (&[Squares], &[Size]),
    (&[Symbol, Squares], &[]),
];

/// An order of columns.
pub struct Form {
    pub columns: Vec<Column>,
    /// How many of them a line must have.
    pub required: usize,
    pub is_header: bool,
    /// How many of the columns a header has named.
    pub labels: usize,
    /// True under a header that says `Row`, where a letter may name the row.
    pub has_lettered_rows: bool,
    /// What stands between a header's labels.
    pub separator: Option<char>,
}

/// The fields that fill each column. A column that is left out or blank is not listed.
pub type Filled = Vec<(Column, Vec<Field>)>;

pub fn fields_in(filled: &Filled, wanted: Column) -> &[Field] {
    filled.iter().find(|(column, _)| *column == wanted).map_or(&[], |(_, fields)| fields)
}

pub fn field_in(filled: &Filled, column: Column) -> Option<&Field> {
    fields_in(filled, column).first()
}

pub fn table() -> Vec<Form> {
    let form = |(required, optional): (&[Column], &[Column])| Form {
        columns: [required, optional].concat(),
        required: required.len(),
        is_header: false,
        labels: 0,
        has_lettered_rows: false,
        separator: None,
    };
    TABLE.map(form).into()
}

impl Form {
    /// `type, size, bow, direction, symbol`
    pub fn name(&self) -> String {
        self.columns.iter().map(|column| column.name()).collect::<Vec<_>>().join(", ")
    }

    /// The assignment's own two orders begin with the type, and have the size before the bow.
    fn is_the_assignments(&self) -> bool {
        !self.is_header
            && matches!(self.columns[..], [Type, Size, Bow, ..] | [Type, Symbol, Size, ..])
    }

    /// A ship's line in this form.
    pub fn example(&self, separator: Option<char>) -> String {
        let between = separator.map_or(" ".to_string(), |separator| format!("{separator} "));
        let examples = self.columns.iter().map(|column| column.name_and_example().1);
        examples.collect::<Vec<_>>().join(&between)
    }

    /// Gives the row's fields to the columns, from left to right, or says why that fails.
    pub fn fill(&self, row: &FieldRow) -> Result<Filled, String> {
        let misfit =
            || format!("{} does not fit the form {}", quoted(&row.line.shown()), self.name());
        let mut rest =
            if self.is_the_assignments() { &row.with_type_first } else { &row.fields[..] };
        let mut filled = Filled::new();
        for (index, &column) in self.columns.iter().enumerate() {
            let Some(first) = rest.first() else {
                return if index < self.required { Err(misfit()) } else { Ok(filled) };
            };
            if first.look == Look::Blank && (index >= self.required || column == Direction) {
                // A bow may have two cells, one for X and one for Y.
                let is_pair = rest.get(1).is_some_and(|next| next.look == Look::Blank);
                rest = &rest[if column == Bow && is_pair && !self.is_header { 2 } else { 1 }..];
            } else if column == Direction && needs_no_direction(&filled, first) {
                continue;
            } else if let Some(count) = self.fields_for(column, rest, row) {
                filled.push((column, rest[..count].to_vec()));
                rest = &rest[count..];
            } else if first.look == Look::Text || column == Size && first.look == Look::Number(0) {
                let (field, column) = (quoted(&first.text), column.name());
                return Err(format!("{field} cannot be the {column} in the form {}", self.name()));
            } else {
                return Err(misfit());
            }
        }
        if rest.iter().all(|field| field.look == Look::Blank) { Ok(filled) } else { Err(misfit()) }
    }

    /// How many of the next fields fill a column, or `None` if they have the wrong look.
    fn fields_for(&self, column: Column, fields: &[Field], row: &FieldRow) -> Option<usize> {
        let first = &fields[0];
        let is_number = matches!(first.look, Look::Number(_));
        let is_letter = matches!(first.look, Look::Letter(_));
        let suits = match column {
            Bow | Stern => return self.fields_for_bow(fields),
            Squares => return fields_for_squares(fields),
            Type => first.look == Look::Text,
            Size => is_number && first.look != Look::Number(0),
            // A digit before the size could be the size, unless a header or brackets say otherwise.
            Symbol if is_number => {
                let is_last = self.columns.last() == Some(&Symbol);
                first.text.len() == 1 && (is_last || self.is_header || row.line.text.contains("):"))
            }
            Symbol => is_letter,
            // U, L and R fit, so that they can be refused as unclear.
            Direction => direction_named(first.value()).is_some() || is_in("u l r", first.value()),
            X | SternX => is_number || is_letter,
            Y | SternY => is_number || (is_letter && self.has_lettered_rows),
            Notes | RowNumber => true,
        };
        if suits { Some(1) } else { None }
    }

    fn fields_for_bow(&self, fields: &[Field]) -> Option<usize> {
        // Only the assignment's orders tell us that the first of two numbers is X.
        if let [x, y, ..] = fields
            && matches!((x.look, y.look), (Look::Number(_), Look::Number(_)))
            && self.is_the_assignments()
        {
            return Some(2);
        }
        fields_for_square(fields)
    }
}

/// 1 for `B2`, and 2 for `B` and `2`.
fn fields_for_square(fields: &[Field]) -> Option<usize> {
    match (fields.first()?.look, fields.get(1).map(|field| field.look)) {
        (Look::Square(..), _) => Some(1),
        (Look::Letter(_), Some(Look::Number(_))) => Some(2),
        _ => None,
    }
}

/// A ship's squares are all written alike: each as one field, or each as two.
fn fields_for_squares(fields: &[Field]) -> Option<usize> {
    let each = fields_for_square(fields)?;
    let mut count = each;
    while fields_for_square(&fields[count..]) == Some(each) {
        count += each;
    }
    Some(count)
}

/// A ship of one square may leave out its direction, so that the `next` field is the next column's.
fn needs_no_direction(filled: &Filled, next: &Field) -> bool {
    field_in(filled, Size).unwrap_or(next).look == Look::Number(1)
        && next.look != Look::Text
        && direction_named(next.value()).is_none()
}

impl Column {
    pub fn name(self) -> &'static str {
        self.name_and_example().0
    }

    fn name_and_example(self) -> (&'static str, &'static str) {
        match self {
            Type => ("type", "Patrol Boat"),
            Size => ("size", "2"),
            Symbol => ("symbol", "P"),
            Bow => ("bow", "A1"),
            Squares => ("position", "A1-B1"),
            Direction => ("direction", "E"),
            X => ("X", "1"),
            Y => ("Y", "1"),
            Stern => ("stern", "B1"),
            SternX => ("x2", "2"),
            SternY => ("y2", "1"),
            Notes => ("notes", "1"),
            RowNumber => ("#", "1"),
        }
    }
}
