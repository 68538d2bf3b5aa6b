//! The types that the program knows, and so can give a size.

use crate::game::{CLASSIC_FLEET, STANDARD_SEVEN};

/// The usual size of a type that the program knows, however it is spelled.
pub fn built_in_size(name: &str) -> Option<usize> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
    let wanted = plain(name);
    let mut known = STANDARD_SEVEN.iter().chain(CLASSIC_FLEET).chain(&[("Carrier", 5)]);
    known.find(|(known, _)| plain(known) == wanted).map(|&(_, size)| size)
}

/// The type and the size of a built-in ship. `Carrier-5` is a Carrier of its usual size, but any other
/// number after a hyphen is a part of the name, as in `U-96`.
pub fn built_in_ship(name: &str) -> Option<(&str, usize)> {
    if let Some((kind, number)) = name.rsplit_once('-')
        && let Some(size) = built_in_size(kind).filter(|size| size.to_string() == number)
    {
        return Some((kind.trim_end(), size));
    }
    Some((name, built_in_size(name)?))
}

/// True for `Destroyers`.
pub fn is_plural(name: &str) -> bool {
    name.strip_suffix(['s', 'S']).and_then(built_in_size).is_some()
}
