//! The code that lets the guest in.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result};

use crate::support::{quoted, system_random};

/// No 0, O, 1 or I, as the code is read out across a room.
const ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const LENGTH: usize = 8;

#[derive(Clone, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    /// Forty bits from the operating system.
    pub fn fresh() -> Result<Code> {
        let bytes =
            system_random().context("the system gave no randomness for a code")?.to_le_bytes();
        Ok(Code(bytes.iter().map(|&byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()))
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Code, String> {
        let code = text.replace(['-', ' '], "").to_ascii_uppercase();
        if code.len() != LENGTH || !code.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(format!("the code {} is wrong: it has the form K7F2-9QXM", quoted(text)));
        }
        Ok(Code(code))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (first, second) = self.0.split_at(LENGTH / 2);
        write!(f, "{first}-{second}")
    }
}
