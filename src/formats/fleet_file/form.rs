//! The table of forms, and the ways in which a line's fields can fill a form's columns.
//! `docs/fleet-file.md` shows the same table.

use Column::*;

use super::line::{Field, Line, is_in};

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
}

impl Column {
    pub fn name(self) -> &'static str {
        let names = "type size symbol bow position direction X Y stern x2 y2 notes";
        names.split(' ').nth(self as usize).unwrap_or_default()
    }
}

/// The usual forms. If several fit a file equally well, the first wins.
const USUAL_FORMS: [&[Column]; 5] = [
    &[Type, Size, Bow, Direction, Symbol],
    &[Type, Symbol, Size, Bow, Direction],
    &[Symbol, Type, Size],
    &[Size, Type],
    &[Type, Bow, Direction],
];

#[derive(Clone)]
pub struct Form {
    pub columns: Vec<Column>,
    /// Its place in the table, from 1. A header has 0.
    pub rank: usize,
    /// True under a header that says `Row`, where a letter may name the row.
    pub lettered_rows: bool,
}

/// The fields that fill each column of a form, in order. A column that is left out has none.
pub type Filling<'a> = Vec<(Column, &'a [Field])>;

/// The whole table: the usual forms, and then every other order.
pub fn table() -> Vec<Form> {
    let mut forms = Vec::from(USUAL_FORMS.map(<[Column]>::to_vec));
    for place in [Bow, Squares] {
        let mut orders = vec![vec![place]];
        for column in [Type, Size, Direction, Symbol] {
            let insert = |order: &Vec<Column>, at| [&order[..at], &[column], &order[at..]].concat();
            let longer =
                orders.iter().flat_map(|order| (0..=order.len()).map(|at| insert(order, at)));
            orders.extend(longer.collect::<Vec<_>>());
        }
        orders.retain(|order| order.contains(&Type) || !order.contains(&Symbol));
        forms.extend(orders);
    }
    (1..).zip(forms).map(|(rank, columns)| Form { columns, rank, lettered_rows: false }).collect()
}

impl Form {
    pub fn is_header(&self) -> bool {
        self.rank == 0
    }

    /// False for the other orders, which are held to stricter rules.
    pub fn is_known(&self) -> bool {
        self.rank <= USUAL_FORMS.len()
    }

    pub fn is_usual(&self) -> bool {
        (1..=USUAL_FORMS.len()).contains(&self.rank)
    }

    /// Every way in which all the line's fields can fill the columns, going by their kinds alone.
    pub fn fillings<'a>(&self, line: &'a Line) -> Vec<Filling<'a>> {
        let mut fields = &line.fields[..];
        let mut found = Vec::new();
        if !self.is_header() {
            let is_margin = |field: &&Field| field.text.is_empty() || field.is_list_number();
            fields = &fields[fields.iter().take_while(is_margin).count()..];
        }
        self.fill(line, fields, &mut Vec::new(), &mut found);
        found
    }

    /// Tries each way to fill the next column from the `rest` of the fields, and goes on from there.
    fn fill<'a>(
        &self,
        line: &Line,
        rest: &'a [Field],
        so_far: &mut Filling<'a>,
        found: &mut Vec<Filling<'a>>,
    ) {
        let links = rest.iter().take_while(|field| field.is_link).count();
        let Some(&column) = self.columns.get(so_far.len()) else {
            return found.extend((links == rest.len()).then(|| so_far.clone()));
        };
        let mut try_with = |fields: &'a [Field], rest: &'a [Field]| {
            so_far.push((column, fields));
            self.fill(line, rest, so_far, found);
            so_far.pop();
        };
        for rest in [rest, &rest[links..]].into_iter().take(1 + usize::from(links > 0)) {
            for width in self.widths(column, line, rest) {
                try_with(&rest[..width], &rest[width..]);
            }
        }
        if self.may_leave_out(column, line, rest.is_empty()) {
            try_with(&[], rest);
        }
    }

    /// A line may stop short of its last columns. It may also leave out its position or direction
    /// in the middle, unless it has an empty cell, which shows that every column has its own.
    fn may_leave_out(&self, column: Column, line: &Line, at_the_end: bool) -> bool {
        match column {
            Type => false,
            Size => at_the_end && self.is_header(),
            Symbol | Notes => at_the_end,
            _ => {
                at_the_end
                    || !line.fields.iter().any(|field| field.text.is_empty() && !field.is_link)
            }
        }
    }

    /// How many of the next fields could fill a column.
    fn widths(&self, column: Column, line: &Line, fields: &[Field]) -> Vec<usize> {
        let Some(first) = fields.first() else { return Vec::new() };
        let in_cell = fields.iter().take_while(|field| field.cell == first.cell).count();
        match column {
            Type if first.text.is_empty() => Vec::new(),
            Type => {
                // Unless it has a cell to itself, a type ends at a number or a square, if not before.
                let goes_on =
                    |pair: &[Field]| pair[1].gap.is_empty() && !pair[0].quoted && !pair[1].quoted;
                let words =
                    1 + fields[..in_cell].windows(2).take_while(|pair| goes_on(pair)).count();
                let value = (1..words).find(|&word| fields[word].is_value());
                let most =
                    if first.number.is_some() { 1 } else { value.map_or(words, |word| word + 1) };
                let whole = (line.separator.is_some() && in_cell > most).then_some(in_cell);
                whole.into_iter().chain((1..=most.min(MOST_TYPE_WORDS)).rev()).collect()
            }
            Notes => vec![if line.separator.is_some() { in_cell } else { 1 }],
            _ if first.is_blank() && !self.is_known() => Vec::new(),
            Bow if first.is_blank() => {
                (1..=fields.iter().take(2).take_while(|field| field.is_blank()).count()).collect()
            }
            _ if first.is_blank() => vec![1],
            Bow if self.has_numbered_bow(fields) => vec![2],
            Bow | Stern => Vec::from_iter(square_width(fields).filter(|_| first.squares.len() < 2)),
            Squares => {
                self.widths_of_squares(if self.is_header() { &fields[..in_cell] } else { fields })
            }
            _ => Vec::from_iter(self.suits(column, first).then_some(1)),
        }
    }

    /// Without a header, X may be a number only in the first two forms, straight after the size.
    fn has_numbered_bow(&self, fields: &[Field]) -> bool {
        let is_pair = matches!(fields, [x, y, ..] if x.number.is_some() && y.number.is_some());
        is_pair && self.is_usual() && self.columns.contains(&Size)
    }

    /// A run of squares, or all but its last, which may be the next column's.
    fn widths_of_squares(&self, fields: &[Field]) -> Vec<usize> {
        let mut ends = Vec::new();
        let mut next = 0;
        while let Some(width) = square_width(&fields[next..])
            // A ship's squares are all written alike: each as one field, or each as two.
            && Some(width) == square_width(fields)
        {
            ends.push(next + width);
            next += width + fields[next + width..].iter().take_while(|field| field.is_link).count();
        }
        ends.into_iter().rev().take(2).collect()
    }

    /// Whether one field is of the kind that a column holds.
    pub fn suits(&self, column: Column, field: &Field) -> bool {
        let is_bracketed = field.text.starts_with(['(', '[']) == field.text.ends_with([')', ']']);
        match column {
            Type | Notes => true,
            Size => {
                field.number.is_some_and(|size| size > 0) && is_bracketed && !field.is_list_number()
            }
            Symbol => field.letter.is_some() || (field.number.is_some() && field.text.len() == 1),
            // U, L and R fit, so that they can be refused as unclear.
            Direction => field.direction.is_some() || is_in("u l r", &field.text),
            X | SternX => field.number.is_some() || field.letter.is_some(),
            Y | SternY => field.number.is_some() || (self.lettered_rows && field.letter.is_some()),
            Bow | Squares | Stern => !field.squares.is_empty(),
        }
    }
}

/// A type has at most 40 characters, and so no more words than this.
const MOST_TYPE_WORDS: usize = 20;

/// How many fields the square at the start takes: 1 for `B2`, and 2 for `B` and `2`.
fn square_width(fields: &[Field]) -> Option<usize> {
    match fields {
        [square, ..] if !square.squares.is_empty() => Some(1),
        [x, y, ..] if x.letter.is_some() && y.number.is_some() => Some(2),
        _ => None,
    }
}
