//! Work that is handed in as a zip or a tar file.

use crate::helpers::classes::*;
use crate::helpers::support::*;

const WEAK: &str = "exit 1";

/// Packs some files into an archive of the student's, with `tar` or `zip`.
fn pack(class: &Class, archive: &str, files: &[(&str, &str)]) {
    class.shell(&format!("mkdir -p packing/lab $(dirname in/{archive})")).exits(0);
    files.iter().for_each(|(name, text)| drop(class.0.file(&format!("packing/lab/{name}"), text)));
    let tool = if archive.ends_with(".zip") { "zip -qr" } else { "tar -caf" };
    class
        .shell(&format!("cd packing && {tool} ../in/{archive} lab && cd .. && rm -r packing"))
        .exits(0);
}

#[test]
#[ignore = "needs bubblewrap, tar, unzip and zip"]
fn archives_are_always_unpacked_and_two_versions_are_held() {
    let class = Class::new(&[
        ("tarball/starter.py", &read("data/bots/starter.py")),
        ("helped/run", "exec sh second.sh"),
        ("both/bot.sh", TINY_BOT),
        ("older/bot.sh", WEAK),
        ("stale/run", "exec sh bot.sh"),
        ("stale/bot.sh", WEAK),
        ("rar/bot.sh", TINY_BOT),
        ("rar/final.rar", "Rar!"),
        ("data/bot.sh", TINY_BOT),
    ]);
    pack(&class, "tarball/mine.tar.gz", &[("bot.sh", TINY_BOT)]);
    pack(&class, "helped/work.zip", &[("first.sh", WEAK), ("second.sh", TINY_BOT)]);
    pack(&class, "both/all.zip", &[("bot.sh", TINY_BOT)]);
    pack(&class, "older/new.zip", &[("bot.sh", TINY_BOT)]);
    pack(&class, "stale/new.tgz", &[("bot.sh", TINY_BOT)]);
    pack(&class, "two/a.zip", &[("bot.sh", WEAK)]);
    pack(&class, "two/b.zip", &[("bot.sh", TINY_BOT)]);
    pack(&class, "data/results.zip", &[("games.csv", "")]);
    pack(&class, "nested/inner.zip", &[("bot.sh", TINY_BOT)]);
    class.shell("cd in/nested && tar -cf outer.tar inner.zip && rm inner.zip").exits(0);
    let options = format!("{TINY} --sandbox");
    class.grade(&options).exits(0);
    for student in ["tarball", "helped", "both", "data", "nested"] {
        assert_eq!(class.cells(student, "score"), "100", "{}", class.feedback(student));
    }
    class.assert_held("older", "bot.sh, new.zip/bot.sh");
    assert_eq!(class.output("older/source/new.zip/bot.sh"), TINY_BOT);
    class.assert_held("stale", "bot.sh, run, new.tgz/bot.sh");
    class.assert_held("two", "a.zip/bot.sh, b.zip/bot.sh");
    class.assert_held("rar", "final.rar (only zip and tar files can be opened)");

    class.decide("older,,new.zip/bot.sh\nstale,,new.tgz\ntwo,,b.zip\nrar,,bot.sh");
    class.grade(&options).exits(0).warns("4 submissions to grade");
    assert!(class.rows("grades.csv").iter().all(|row| row["score"] == "100"));
}

#[test]
#[ignore = "needs bubblewrap, python3, unzip and zip"]
fn a_zip_is_unpacked_within_its_folder_and_its_limits() {
    let class = Class::new(&[("beside/starter.py", &read("data/bots/starter.py"))]);
    class.0.file("bot.sh", TINY_BOT);
    class.0.file(
        "make.py",
        r#"import os, zipfile
bot, here = open("bot.sh").read(), os.getcwd()
def make(name, *files):
    with zipfile.ZipFile(f"in/{name}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(*file)
def link(name, target):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o120777 << 16
    return entry, target
make("wrapped [1]", ("lab/run", ". ./x.txt"), ("lab/x.txt", bot), ("__MACOSX/lab/._run", ""))
make("beside/mine", ("bot.sh", bot))
make("climber", ("bot.sh", bot), ("../../../../../escaped.txt", ""), (f"{here}/escaped.txt", ""))
make("tunnel", link("door", here), ("door/escaped.txt", ""))
make("borrower", link("bot.sh", f"{here}/bot.sh"))
make("bomb", ("bot.sh", bot), ("zeros", bytes(101 << 20)))
make("twice", ("bot.sh", "exit"), ("bot.sh", bot))
def from_windows(name):
    entry = zipfile.ZipInfo(name)
    entry.create_system = 0
    return entry
make("windows", (from_windows("lab\\"), ""), (from_windows("lab\\bot.sh"), bot))
make("rotten", ("bot.sh", bot), (zipfile.ZipInfo("more.txt"), "sound"))
rotten = open("in/rotten.zip", "rb").read().replace(b"sound", b"sOund")
open("in/rotten.zip", "wb").write(rotten)
make("padded", ("bot.sh", bot))
padded = open("in/padded.zip", "rb").read()
end = padded.rindex(b"PK\1\2")
open("in/padded.zip", "wb").write(padded[:end] + bytes(8) + padded[end:])
make("swarm", *[(str(number), "") for number in range(10_001)])
"#,
    );
    class.shell("python3 make.py; head -c 60 in/climber.zip >in/damaged.zip").exits(0);
    class.shell("zip -q in/locked.zip bot.sh; zip -qP secret in/locked.zip make.py").exits(0);
    for options in ["--no-sandbox", "--sandbox"] {
        class.shell("rm -rf out");
        finish(&mut class.plain_command(&format!("{TINY} {options}")), b"").exits(0);
        let marks = ["wrapped [1]", "beside", "climber"].map(|it| class.cells(it, "score ran"));
        assert_eq!(marks, ["100|run", "100|bot.sh", "100|bot.sh"]);
        assert_eq!(["windows", "padded"].map(|it| class.cells(it, "score")), ["100", "100"]);
        assert_eq!(class.output("windows/source/bot.sh"), TINY_BOT);
        class.assert_held("twice", "two of its files have one name");
        class.assert_held("locked", "locked");
        class.assert_held("rotten", "damaged");
        class.assert_held("tunnel", "cannot be unpacked");
        class.assert_held("borrower", "bot.sh (a link");
        class.assert_held("bomb", "over 100 MiB");
        class.assert_held("swarm", "over 10000 files");
        class.assert_held("damaged", "damaged");
        assert_eq!(
            class.shell("find . -name escaped.txt ! -path './out/climber/source/*'").stdout,
            ""
        );
    }
}
