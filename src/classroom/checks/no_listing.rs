//! Explains why a program printed no listing at all.

use std::rc::Rc;

use super::contract::{FIXED_LINES, NO_PAUSES, ORDER_OF_ANSWERS, THE_WORD_FLEET};
use super::dialogue::Slip;
use super::examiner::Examiner;
use super::run::Run;
use super::transcript::squeezed;
use super::trial::{Answer, Question};
use super::verdict::{Breach, Failure, Stop};
use crate::classroom::evidence::{Lists, Picture, ran_out_of_input};
use crate::classroom::student::Ending;

/// Shows where the program and our answers parted, if it printed no listing at all.
pub fn no_listing(examiner: &Examiner, run: &Rc<Run>) -> Result<Failure, Stop> {
    if let Some(slip) = run.dialogue.slip() {
        let came =
            format!("this, with our answers in < >:{}", run.dialogue.quote_until(slip.after));
        let failure = Failure::new(run, &format!("to be asked for {}", slip.wanted.name()), &came);
        let mut cause = cause_of(&slip);
        if slip.is_refusal() && is_listed_too_soon(examiner, run, slip.after)? {
            cause += " Its node is in a list already, so it may be overlapping itself.";
        }
        return Ok(failure.because(Some(cause)).seen_after(slip.after));
    }
    if let Some(answers) = crashed_out_of_step(examiner, run)? {
        let mut shorter = run.trial.without_shots();
        shorter.answers.truncate(answers);
        let evidence = format!(
            "It took our answers for others than they were, and crashed on one. We tried again with \
             only those up to the ship before. {}",
            examiner.run_aside(shorter)?.last_words()
        );
        return Ok(Failure::plain(run, evidence).seen_after(answers));
    }
    let set_up = run.trial.lines_until(0);
    let came = if run.dialogue.answers_asked_for().is_some() && run.trial.answers.len() > 2 {
        format!("this, with our answers in < >:{}", run.dialogue.quote_until(set_up))
    } else {
        // A hundred shots would push the first refusal far out of sight.
        let set_up_alone = examiner.run_aside(run.trial.without_shots())?;
        format!("no such line. {}", set_up_alone.last_words())
    };
    Ok(Failure::new(run, "\"Your fleet:\", in answer to the word fleet", &came).seen_after(set_up))
}

/// True if the ship that was typed last is in a list, when the program has just refused it.
fn is_listed_too_soon(examiner: &Examiner, run: &Run, answers: usize) -> Result<bool, Stop> {
    let typed = run.trial.answers[..answers].iter().rfind(|it| it.question == Question::Type);
    let watched = examiner.watch_after(run.trial.without_shots(), answers)?;
    let Some((typed, heap)) = typed.zip(watched.findings.heap_when_watched.as_ref()) else {
        return Ok(false);
    };
    let lists = Lists::on(heap, &examiner.program.code);
    // A node that is still being filled in may be held too, but not by the name of a list.
    let mut named = lists.all.iter().filter(|list| !list.names.is_empty());
    Ok(named.any(|list| list.nodes.iter().any(|&node| lists.label(node) == typed.text)))
}

fn cause_of(slip: &Slip) -> String {
    match (slip.asked, slip.wanted) {
        _ if slip.is_refusal() => "It refuses a ship that fits.".into(),
        (Question::Type, Question::Shot) => "It asks for another ship after the last.".into(),
        (asked, _) => format!("It asks for {} again, though the answer was right.", asked.name()),
    }
}

/// The breach by a program that never lists even the plainest fleet, although it did not crash.
pub fn never_listed(examiner: &Examiner, run: &Rc<Run>) -> Result<Breach, Stop> {
    let failure = no_listing(examiner, run)?;
    let output = squeezed(&run.transcript.lines.concat());
    let stderr = &run.findings.stderr;
    let (point, cause) = if ran_out_of_input(stderr) && stderr.contains("Scanner") {
        let cause = "It ran out of input, though we gave it over a hundred lines. Make one Scanner \
                     for the whole program, as each new one takes answers that were meant for later.";
        (ORDER_OF_ANSWERS, Some(cause))
    } else if leaves_a_newline_unread(examiner, run)? {
        let cause = "After it reads a number, as with scanf(\"%d\"), the end of that line is still \
                     waiting. The next read takes that for an answer. Read the rest of the line first.";
        (ORDER_OF_ANSWERS, Some(cause))
    } else if ["pressenter", "pressany", "pressreturn"].iter().any(|it| output.contains(it)) {
        (NO_PAUSES, Some("It waits for Enter, and that takes one of our answers."))
    } else if squeezed(&run.transcript.before_the_shots().concat()).contains("tug(2):c5d5") {
        (FIXED_LINES, Some("It lists the ship, but under another heading."))
    } else if run.transcript.moves().is_empty() {
        (ORDER_OF_ANSWERS, None)
    } else {
        (THE_WORD_FLEET, None)
    };
    Ok(Breach { point, failure: failure.because(cause) })
}

/// We try giving the answer that follows a number on the number's own line. If the program then
/// works, it was reading the rest of that line.
fn leaves_a_newline_unread(examiner: &Examiner, run: &Run) -> Result<bool, Stop> {
    let numbers = [Question::HowMany, Question::Size, Question::Y];
    // Each bit of `choice` stands for one of those three questions.
    for choice in 1..1 << numbers.len() {
        let mut trial = run.trial.without_shots();
        for (_, question) in numbers.iter().enumerate().filter(|(bit, _)| choice >> bit & 1 == 1) {
            let Some(index) = trial.answers.iter().position(|it| it.question == *question) else {
                continue;
            };
            let number = trial.answers.remove(index);
            // The first answer may be read as a word, so it must stay one.
            let space = if *question == Question::HowMany { " " } else { "" };
            trial.answers[index].text.insert_str(0, &(number.text + space));
        }
        let joined = examiner.run_aside(trial)?;
        // The name may still have its newline, and so be on another line. But a program that never
        // asks how many ships would take both answers for the type.
        let squares: Vec<_> = run.trial.ships[0].squares().into_iter().map(Some).collect();
        if joined.listed().iter().any(|it| it.squares == squares && !it.is_called("1 Tug")) {
            return Ok(true);
        }
        // Seven tries would take too long for a program that has to be stopped each time.
        if joined.ending == Ending::TimedOut {
            break;
        }
    }
    Ok(false)
}

/// The failure of a program that names a winner before any shot, as it does if a list is empty.
pub fn over_before_it_began(examiner: &Examiner, run: &Rc<Run>) -> Result<Failure, Stop> {
    let came = format!("the game ended at once, as if a side had no ships. {}", run.last_words());
    let mut failure = Failure::new(run, "to be asked for a shot", &came);
    if let Some(heap) = &examiner.watch(run.trial.clone())?.findings.heap_at_the_end {
        let left = Picture::of(heap, &examiner.program.code).never_freed();
        failure.evidence += &left.map(|left| format!("\n{left}")).unwrap_or_default();
    }
    Ok(failure)
}

/// A program that has refused a ship takes the next answers for others, and may crash on one. Without
/// the probe, we find that answer by cutting the input shorter. If it is not a ship's last, with which
/// a crash in storing the ship would come, this returns how many answers the earlier ships have.
pub fn crashed_out_of_step(examiner: &Examiner, run: &Run) -> Result<Option<usize>, Stop> {
    let trial = run.trial.without_shots();
    let has_crashed_in_set_up = run.has_crashed() && run.transcript.own_fleet().is_none();
    let can_read_a_ship = examiner.has_passed("4.typed") && trial.file.is_empty();
    if examiner.has_probe() || !has_crashed_in_set_up || !can_read_a_ship {
        return Ok(None);
    }
    // It crashes with `high` answers, and not with `low`.
    let (mut low, mut high) = (0, trial.answers.len());
    while high - low > 1 {
        let mut shorter = trial.clone();
        shorter.answers.truncate(low.midpoint(high));
        let count = shorter.answers.len();
        if examiner.run_aside(shorter)?.has_crashed() { high = count } else { low = count }
    }
    let follows_a_ship = |next: &Answer| matches!(next.question, Question::Type | Question::Shot);
    if trial.answers.get(high).is_some_and(follows_a_ship) {
        return Ok(None);
    }
    Ok(trial.answers[..high].iter().rposition(follows_a_ship))
}
