//! What `help` says at the shot prompt. It has only the lines that apply to this game, now.

use crate::game::History;

pub fn shot_help(history: &History, can_save: bool, enter_redraws: bool) -> String {
    let (is_melee, is_salvo) = (history.rules.is_melee(), history.rules.salvo());
    let can_undo = history.shots().next().is_none();
    let lines = [
        (true, "Type a square, such as B7: the letter is the column and the number is the row."),
        (is_salvo, "In a salvo, type all the squares on one line: B7 C3 E5."),
        (true, "  hint         show each square's chance of a hit, and the best one"),
        (true, "  auto         fire the hinted square for you, until you hit"),
        (true, "  board        draw the grids again"),
        (is_melee, "  board NAME   draw one player's grid"),
        (true, "  row 3        say one row of the grids in words; column B says a column"),
        (true, "  shots        list every shot so far"),
        (true, "  fleet        list your ships and their damage"),
        (true, "  list         show your ships as the linked list, with each node's fields"),
        (true, "  rules        show the rules of this game"),
        (can_undo, "  undo         go back to placing (or undo auto)"),
        (can_save, "  save FILE    keep the game in FILE from now on (battleship resume FILE)"),
        (true, "  export FILE  write your ships as a fleet file (battleship --ships FILE)"),
        (!is_melee, "  resign       lose this game now, and see the other fleet"),
        (true, "  quit         stop, and leave the game unfinished"),
        (enter_redraws, "Press Enter to see the grids again."),
    ];
    let lines = lines.into_iter().filter(|(applies, _)| *applies).map(|(_, line)| line);
    lines.collect::<Vec<_>>().join("\n")
}
