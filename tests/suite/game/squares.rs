//! Squares and directions, as people write them.

use battleship::Coord;
use battleship::Direction::*;
use battleship::internal::{parse_direction, parse_square};

#[test]
fn every_spelling_of_a_square() {
    for text in ["B7", "b7", "b 7", "B-7", "B,7", "7B", "B07", " B7 ", "7, b"] {
        assert_eq!(parse_square(text, 10), Ok(Coord::new(1, 6)), "{text}");
    }
}

#[test]
fn a_bad_square_is_refused_with_the_range() {
    for text in
        ["A20", "K1", "A0", "abc5", "B7x", "B", "7", "", "B--7", "B+7", "A99999999999999999999"]
    {
        assert!(parse_square(text, 10).unwrap_err().contains("A1 to J10"), "{text}");
    }
    assert!(parse_square("é7", 10).unwrap_err().contains("(U+00E9) is not an English letter"));
}

#[test]
fn every_spelling_of_a_direction() {
    let spellings = [
        (North, "n North UP VU"),
        (NorthEast, "NE north-east"),
        (East, "e right H horizontal HR"),
        (SouthEast, "se D Diagonal southeast"),
        (South, "s down v VERTICAL vd"),
        (SouthWest, "Sw southwest"),
        (West, "w left west HL"),
        (NorthWest, "nw NorthWest"),
    ];
    for (direction, words) in spellings {
        words
            .split(' ')
            .for_each(|word| assert_eq!(parse_direction(word), Ok(direction), "{word}"));
    }
    for word in ["U", "l", "R"] {
        assert!(parse_direction(word).unwrap_err().contains("unclear"));
    }
}
