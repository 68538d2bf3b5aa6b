//! Turns a file's bytes into lines, whichever editor or spreadsheet saved them.

/// What Windows-1252 has at 0x80 to 0x9F. Elsewhere it agrees with Unicode.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// The text, with `\n` between lines.
pub fn decode(bytes: &[u8]) -> String {
    // Without a byte-order mark, UTF-16 shows as a zero beside every digit and comma.
    let zeros_from =
        |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let text = match bytes {
        [0xff, 0xfe, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(bytes, u16::from_be_bytes),
        _ if zeros_from(1) > zeros_from(0) + bytes.len() / 8 => utf16(bytes, u16::from_le_bytes),
        _ if zeros_from(0) > zeros_from(1) + bytes.len() / 8 => utf16(bytes, u16::from_be_bytes),
        // Line by line, as two editors may have had the file.
        _ => bytes.split_inclusive(|&byte| byte == b'\n').map(utf8_or_windows).collect(),
    };
    // A final Ctrl-Z is the old DOS end-of-file mark.
    text.trim_end_matches('\x1a')
        .replace('\u{feff}', "")
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> =
        bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit)).collect();
    String::from_utf16_lossy(&units)
}

fn utf8_or_windows(line: &[u8]) -> String {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let windows = |&byte: &u8| match byte {
        0x80..=0x9f => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    };
    match std::str::from_utf8(line) {
        Ok(text) => text.to_string(),
        Err(_) => line.iter().map(windows).collect(),
    }
}
