//! Turns a ship's line into fields, once, whichever forms are then tried on it.

use std::ops::Range;

use super::built_in::built_in_size;
use super::field::{Field, Look, has_letter, is_in, look_of, split_value};
use super::line::{Line, Word};

/// A type has at most 40 characters, and so no more words than this.
const MOST_TYPE_WORDS: usize = 20;
/// What a size may be counted in, as in `Carrier: 5 holes`.
const UNITS: &str = "square squares hole holes cell cells space spaces spot spots tile tiles \
    unit units peg pegs long";

pub struct FieldRow<'a> {
    pub line: &'a Line,
    pub fields: Vec<Field>,
    /// The same, but with the whole first cell as text. The assignment's own forms take that for the
    /// type whatever it looks like, as in `K19, 3`.
    pub with_type_first: Vec<Field>,
}

impl<'a> FieldRow<'a> {
    /// With no `separator`, the line has only spaces.
    pub fn new(line: &'a Line, separator: Option<char>) -> FieldRow<'a> {
        if separator.is_none() {
            return FieldRow::of(line, fields_of_words(line));
        }
        let cells = cells_without_padding(line, separator);
        let Some((first, others)) = cells.split_first() else {
            return FieldRow::of(line, Vec::new());
        };
        let rest: Vec<Field> = others.iter().flat_map(|cell| fields_in_cell(line, cell)).collect();
        let mut row = FieldRow::of(line, [fields_in_cell(line, first), rest.clone()].concat());
        // `K19` could be a name, and so could an emoji or anything in quotes, but not `5` or `-`.
        if first[0].is_quoted || has_letter(&line.join(first)) {
            row.with_type_first = [vec![Field::of(line, first, Look::Text)], rest].concat();
        }
        row
    }

    /// `is_text` tells for each of the header's labels whether its cells are text whatever they hold.
    pub fn under_header(line: &'a Line, separator: Option<char>, is_text: &[bool]) -> FieldRow<'a> {
        if separator.is_none() {
            return FieldRow::new(line, None);
        }
        let mut cells = line.cells(separator);
        // More tabs than columns are there to line things up.
        if separator == Some('\t') && cells.len() > is_text.len() {
            cells.retain(|cell| !cell.is_empty());
        }
        let mut fields = Vec::new();
        for (index, cell) in cells.into_iter().enumerate() {
            if is_text.get(index) == Some(&true) && !line.join(cell).is_empty() {
                fields.push(Field::of(line, cell, Look::Text));
            } else {
                fields.extend(fields_in_cell(line, cell));
            }
        }
        FieldRow::of(line, fields)
    }

    /// The one rule for where a type ends, other than at a separator: at a colon, a bracket or a dash
    /// that only values follow. So `Carrier (5), A1, E` and `Carrier: A1, east` have the type Carrier.
    /// `None` if the line sets no type apart like that.
    pub fn with_type_set_apart(line: &'a Line) -> Option<FieldRow<'a>> {
        let separator = line.separator().filter(|&it| it != ':' && it != '=');
        let cells = match separator {
            Some(_) => cells_without_padding(line, separator),
            None => vec![&line.words[..]],
        };
        let (first, others) = cells.split_first()?;
        let is_mark = |word: &Word| {
            word.gap.contains([':', '=']) || word.text.starts_with(['(', '[']) || is_dash(word)
        };
        let mut ends = (1..first.len().min(MOST_TYPE_WORDS)).filter(|&end| is_mark(&first[end]));
        let (end, values) = ends.find_map(|end| Some((end, values_in(line, &first[end..])?)))?;
        let mut fields = [vec![Field::of(line, &first[..end], Look::Text)], values].concat();
        fields.extend(others.iter().flat_map(|cell| fields_in_cell(line, cell)));
        Some(FieldRow::of(line, fields))
    }

    fn of(line: &'a Line, fields: Vec<Field>) -> FieldRow<'a> {
        FieldRow { line, with_type_first: fields.clone(), fields }
    }
}

/// Tabs may line things up, and a table in a spreadsheet need not begin in the first column.
fn cells_without_padding(line: &Line, separator: Option<char>) -> Vec<&[Word]> {
    let mut cells = line.cells(separator);
    if separator == Some('\t') {
        cells.retain(|cell| !cell.is_empty());
    }
    cells.into_iter().skip_while(|cell| cell.is_empty()).collect()
}

fn fields_in_cell(line: &Line, cell: &[Word]) -> Vec<Field> {
    let text = line.join(cell);
    let whole = |look| vec![Field::of(line, cell, look)];
    match look_of(&text) {
        _ if text.is_empty() || is_in("- – — n/a none", &text) => whole(Look::Blank),
        Look::Text | Look::Link => values_in(line, cell).unwrap_or_else(|| whole(Look::Text)),
        look => whole(look),
    }
}

/// The values of a cell such as `B2 south`, `size 3` or `3 squares`. `None` if it holds any text.
fn values_in(line: &Line, cell: &[Word]) -> Option<Vec<Field>> {
    let mut values: Vec<Field> = cell.chunks(1).flat_map(|word| split_value(line, word)).collect();
    values.retain(|value| value.look != Look::Link);
    values.dedup_by(|next, before| is_unit_of(before, next));
    let has_text = values.iter().any(|value| value.look == Look::Text);
    // The comma of `2,5` is a decimal point, or else a mistake.
    let has_separator = cell[1..].iter().any(|word| !word.gap.is_empty());
    if values.is_empty() || has_text || has_separator { None } else { Some(values) }
}

fn is_unit_of(number: &Field, word: &Field) -> bool {
    matches!(number.look, Look::Number(_)) && !word.is_quoted && is_in(UNITS, word.value())
}

fn is_dash(word: &Word) -> bool {
    !word.is_quoted && is_in("- – —", &word.text)
}

/// The fields of a line with only spaces. Neighbouring words of text make one field.
fn fields_of_words(line: &Line) -> Vec<Field> {
    let mut fields: Vec<Field> = Vec::new();
    for word in line.words.chunks(1) {
        if word[0].is_quoted {
            fields.push(Field::of(line, word, Look::Text));
        } else {
            fields.extend(split_value(line, word));
        }
    }
    drop_unit(line, &mut fields);
    // Our own lists read `A Ship 1 (2): A1 B1`, where the brackets show which number is the size.
    if let Some(size) = fields.iter().position(|field| field.text.starts_with('('))
        && line.text[fields[size].span.end..].starts_with(':')
        && size > 1
        && matches!(fields[0].look, Look::Letter(_) | Look::Number(_))
    {
        join_as_text(line, &mut fields, 1..size);
    }

    let mut start = 0;
    while start < fields.len() {
        let is_wordy = |field: &&Field| {
            matches!(field.look, Look::Text | Look::Direction | Look::Link) && !field.is_quoted
        };
        let mut end =
            start + fields[start..].iter().take(MOST_TYPE_WORDS).take_while(is_wordy).count();
        while end > start && fields[end - 1].look == Look::Link {
            end -= 1;
        }
        let has_text = fields[start..end].iter().any(|field| field.look == Look::Text);
        // After a square, `south` is a direction, and not the first word of a name.
        if has_text && (fields[start].look == Look::Text || !ends_in_square(&fields[..start])) {
            join_as_text(line, &mut fields, start..end);
        }
        start += 1;
    }
    fields.retain(|field| field.look != Look::Link);
    fields
}

/// True if the last of these fields end with a square, written as one field or as two.
fn ends_in_square(fields: &[Field]) -> bool {
    let mut looks = fields.iter().rev().map(|field| field.look).filter(|&look| look != Look::Link);
    matches!(
        (looks.next(), looks.next()),
        (Some(Look::Square(..)), _) | (Some(Look::Number(_)), Some(Look::Letter(_)))
    )
}

fn join_as_text(line: &Line, fields: &mut Vec<Field>, range: Range<usize>) {
    let span = fields[range.start].span.start..fields[range.end - 1].span.end;
    let text = Field { text: line.text_at(span.clone()), is_quoted: false, look: Look::Text, span };
    fields.splice(range, [text]);
}

/// Drops the `squares` of `Destroyer (2 squares)`. `Each grid has 10 squares` is no ship, so the size
/// must be set apart, or follow a type that we know.
fn drop_unit(line: &Line, fields: &mut Vec<Field>) {
    let Some(size) = fields.windows(2).position(|pair| is_unit_of(&pair[0], &pair[1])) else {
        return;
    };
    let Some(before) = size.checked_sub(1).map(|index| &fields[index]) else { return };
    if fields[size].text.starts_with(['(', '['])
        || before.look == Look::Link
        || built_in_size(&line.text_at(fields[0].span.start..before.span.end)).is_some()
    {
        fields.remove(size + 1);
    }
}
