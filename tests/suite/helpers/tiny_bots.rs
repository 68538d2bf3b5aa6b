//! Helpers for the tests of `battleship grade`: a bot in each language that wins the tiny game.

use crate::helpers::classes::*;

pub const C_SHOT: &str = "const char *shot(void) {
    static int n; static const char *all[] = {\"A1\", \"A2\", \"B1\", \"B2\"}; return all[n++ % 4]; }\n";
pub const C_MAIN: &str = "#include <stdio.h>\n#include <string.h>\nint main(void) { char l[999];
    while (fgets(l, 999, stdin)) if (!strcmp(l, \"fire\\n\")) puts(shot()), fflush(stdout); }\n";
pub const C_HEADER: &str = "const char *shot(void);\n";
pub const C_TEST: &str = "int main(void) { return 0; }\n";
pub const PYTHON: &str = "import itertools, sys\nshots = itertools.cycle('A1 A2 B1 B2'.split())
for line in sys.stdin:\n    if line == 'fire\\n': print(next(shots), flush=True)\n";
pub const JAVA: &str = "public class MyBot { static class Inner {} public static void main(String[] a) {
    int n = 0; for (var in = new java.util.Scanner(System.in); in.hasNextLine();)
    if (in.nextLine().equals(\"fire\")) System.out.println(\"A1 A2 B1 B2\".split(\" \")[n++ % 4]); } }";
pub const JUNIT: &str =
    "import org.junit.Test;\npublic class Checks { @Test public void fires() {} }";
pub const JAVASCRIPT: &str = "let n = 0; require('readline').createInterface(process.stdin)
    .on('line', l => l == 'fire' && console.log('A1 A2 B1 B2'.split(' ')[n++ % 4]))";
pub const RUST: &str = "fn main() { for (_, at) in std::io::stdin().lines().flatten()
    .filter(|l| l == \"fire\").zip(\"A1 A2 B1 B2\".split(' ').cycle()) { println!(\"{at}\") } }";

/// Hands in a project for each of the `students`, whose first file is the one to start from, and
/// checks that each earns full marks from that file.
pub fn assert_full_marks(class: &Class, students: &[&[(&str, &str)]], options: &str) {
    for (number, files) in students.iter().enumerate() {
        files.iter().for_each(|(name, text)| class.hand_in(&format!("{number}/{name}"), text));
    }
    class.grade(&format!("{TINY} {options}")).exits(0);
    for (number, files) in students.iter().enumerate() {
        let (student, main) = (number.to_string(), files[0].0);
        let feedback = class.feedback(&student);
        assert_eq!(class.cells(&student, "score ran"), format!("100|{main}"), "{feedback}");
        assert!(feedback.contains(&format!("Started from: {main}\n")));
    }
}
