//! The first thing that went wrong in a run, explained from the evidence alone.

use super::code::{Code, Place};
use super::exception::{explain_ending, signal_of};
use super::heap::Heap;
use super::limits::{Loop, meaning_of};
use super::picture::Picture;
use super::quote::quote;
use super::records::{Event, Limit, MARK, Record};
use super::sanitizer::SanitizerReport;
use crate::classroom::student::{Ending, error_line};
use crate::support::printable;

const MOST_CALLERS: usize = 4;
const IGNORES_THE_END: &str = "Its input had ended, and it went on. At the end of the input fgets \
    gives NULL, and scanf and getchar give EOF.";

#[derive(Clone, Copy, PartialEq)]
pub enum FaultKind {
    /// The sanitizer found it.
    Memory,
    /// The program would not have stopped by itself.
    Endless,
    /// An exception or a signal, in a program that the sanitizer does not watch.
    Crash,
}

#[derive(Clone)]
pub struct Fault {
    pub kind: FaultKind,
    /// What happened, where, and to which list. It is safe to print, and not yet wrapped.
    pub text: String,
    /// The student's functions that had a part in it, the likeliest to be wrong first.
    pub functions: Vec<String>,
    pub concerns_freeing: bool,
    pub is_after_the_input: bool,
}

/// All that a finished run has shown, apart from its output.
#[derive(Default)]
pub struct Findings {
    /// A later fault may merely follow from the first, so only that one is kept.
    pub fault: Option<Fault>,
    /// True if it crashed or was stopped. It may go on after a fault with memory.
    pub is_cut_short: bool,
    /// True if it would not have stopped by itself, whatever its first fault was.
    pub is_endless: bool,
    /// True if a signal or the sanitizer ended it.
    pub was_killed: bool,
    pub has_input_ended: bool,
    pub heap_when_watched: Option<Heap>,
    pub heap_at_the_end: Option<Heap>,
    /// What the program itself wrote to stderr.
    pub stderr: String,
}

impl Findings {
    /// From a stderr that has the probe's reports in it.
    pub fn read(stderr: &str, ending: Ending, code: &Code) -> Findings {
        let own_words: String = stderr.split(MARK).step_by(2).collect();
        let reports = stderr.split(MARK).skip(1).step_by(2);
        let records = reports.filter_map(|text| Record::read(text, code)).collect();
        Findings::of(records, own_words, ending, code)
    }

    pub fn of(records: Vec<Record>, stderr: String, ending: Ending, code: &Code) -> Findings {
        let mut found = Findings { is_endless: ending == Ending::Flooded, ..Findings::default() };
        let mut has_ended_by_itself = false;
        for record in records {
            if found.fault.is_none() {
                let earlier = found.heap_when_watched.as_ref();
                found.fault = Fault::in_record(&record, earlier, &stderr, code);
            }
            found.has_input_ended = record.has_input_ended;
            match record.event {
                Event::Wait => found.heap_when_watched = record.heap,
                Event::End => {
                    // A program ends once. If two reports say so, we cannot tell which to believe.
                    found.heap_at_the_end = record.heap.filter(|_| !has_ended_by_itself);
                    has_ended_by_itself = true;
                }
                Event::Limit(_) => found.is_endless = true,
                Event::Died => found.was_killed = true,
                Event::Answer | Event::Sanitizer => {}
            }
        }
        // A program may end with any status, even one that would otherwise stand for a signal.
        let crash = explain_ending(ending, &stderr).filter(|_| !has_ended_by_itself);
        found.was_killed |= crash.is_some() && signal_of(ending).is_some();
        found.is_cut_short = found.is_endless || found.was_killed || crash.is_some();
        if found.fault.is_none() && found.is_endless {
            found.fault = Some(Fault::plain(FaultKind::Endless, meaning_of(Limit::Output)));
        } else if found.fault.is_none() && found.is_cut_short {
            let text = crash.unwrap_or("The sanitizer stopped it, and gave no report.".to_string());
            found.fault = Some(Fault::plain(FaultKind::Crash, text));
        }
        Findings { stderr, ..found }
    }
}

impl Fault {
    fn plain(kind: FaultKind, text: String) -> Fault {
        Fault {
            kind,
            text,
            functions: Vec::new(),
            concerns_freeing: false,
            is_after_the_input: false,
        }
    }

    /// `earlier` is the heap as it was when the program last waited, if that was reported.
    fn in_record(
        record: &Record,
        earlier: Option<&Heap>,
        stderr: &str,
        code: &Code,
    ) -> Option<Fault> {
        let picture = record.heap.as_ref().map(|heap| Picture::of(heap, code));
        let mut fault = match record.event {
            Event::Sanitizer => Fault::with_memory(record, picture, stderr, code),
            Event::Limit(limit) => Fault::endless(limit, record, picture, code),
            _ => return None,
        };
        if let Some(heap) = earlier.filter(|_| fault.concerns_freeing) {
            fault.text += &Picture::of(heap, code).shared_nodes().unwrap_or_default();
        }
        fault.is_after_the_input = record.has_input_ended;
        Some(fault)
    }

    fn with_memory(record: &Record, picture: Option<Picture>, stderr: &str, code: &Code) -> Fault {
        let report = SanitizerReport::new(&record.text, code);
        let calls = report.calls();
        let mut fault = Fault::plain(FaultKind::Memory, report.meaning().to_string());
        fault.text += &quote(report.index());
        if record.text.contains("Sanitizer: ABRT") {
            fault.text += &quote(error_line(stderr));
        }
        if let Some(place) = calls.first() {
            fault.text += &heading(place, &calls[1..], code);
            fault.text += &code.quote_lines(place, place.line - 1, place.line + 1);
        }
        if let Some((words, place)) = report.origin() {
            fault.text += &format!("\n{words} at {}:{}", code.name_of(&place), code.quote(&place));
            fault.functions.push(place.function);
        }
        fault.concerns_freeing = report.concerns_freeing();
        let is_explained = report.origin().is_some() || report.index().is_some();
        match picture {
            // The fault is explained already, and a node that is half built would only look like another.
            Some(picture) if is_explained && !fault.concerns_freeing => {
                fault.text += &picture.without_notes();
            }
            Some(picture) => {
                fault.text += &picture.with_notes(record.text.contains("stack-overflow"));
                fault.functions.extend(picture.maker_of_bad_link());
            }
            None => {}
        }
        fault.add_cause(report.cause());
        fault.functions.extend(calls.into_iter().map(|place| place.function));
        fault
    }

    fn endless(limit: Limit, record: &Record, picture: Option<Picture>, code: &Code) -> Fault {
        let mut fault = Fault::plain(FaultKind::Endless, meaning_of(limit));
        let Some(the_loop) = Loop::in_record(record, code) else { return fault };
        let callers = record.calls.get(1..).unwrap_or_default();
        fault.text += &heading(&the_loop.start, callers, code);
        fault.text += &the_loop.quote();
        if let Some(picture) = picture.filter(|_| limit != Limit::Memory) {
            fault.text += &picture.with_notes(the_loop.walks_a_list());
            fault.functions.extend(picture.maker_of_bad_link());
        }
        if record.has_input_ended && !the_loop.walks_a_list() {
            fault.add_cause(Some(IGNORES_THE_END));
        } else {
            fault.add_cause(the_loop.cause().as_deref());
        }
        fault.concerns_freeing = the_loop.frees();
        fault.functions.extend(record.calls.iter().map(|place| place.function.clone()));
        fault
    }

    fn add_cause(&mut self, cause: Option<&str>) {
        if let Some(cause) = cause {
            self.text += &format!("\nLikely cause: {cause}");
        }
    }
}

/// `At game.c:41, in append, called from place_ship (line 90), main (line 120):`
fn heading(place: &Place, callers: &[Place], code: &Code) -> String {
    let mut names: Vec<String> = callers
        .iter()
        .map(|it| printable(&format!("{} (line {})", it.function, it.line)))
        .collect();
    // A function that calls itself would fill the screen.
    names.dedup();
    if names.len() > MOST_CALLERS {
        names.splice(MOST_CALLERS - 1..names.len() - 1, ["...".to_string()]);
    }
    let called_from = if names.is_empty() { "" } else { ", called from " };
    format!("\nAt {}{called_from}{}:", code.name_of(place), names.join(", "))
}
