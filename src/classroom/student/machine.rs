//! The machine as a student's program sees it: its tools, its environment and its user.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result};

use super::sandbox::{self, Sandbox};
use crate::storage::make_folder;
use crate::support::{lock, quoted, shell_word};

/// Every program gets these, a `PATH` and a home. Nothing else of our own environment reaches it,
/// so that no setting in the instructor's shell can change a mark or leak to a student.
const VARIABLES: &str = "LANG=C.UTF-8 USER=student LOGNAME=student CARGO_NET_OFFLINE=true";

/// How the students' code is kept from doing harm.
pub enum Confinement {
    Sandbox,
    /// It runs as another user, which only root can arrange.
    User(String),
    None,
    /// None, and with our whole `PATH`, for a student who tests their own work.
    OwnWork,
}

enum Runner {
    Sandbox(Sandbox),
    /// The numbers of a user and a group.
    User(String, String),
    Ourselves,
}

pub struct Machine {
    runner: Runner,
    /// The `PATH` that a program gets.
    system_path: String,
    /// Where Rust is, if it is not among the system's tools. It is usually in the home folder.
    rust: Option<PathBuf>,
    /// The packages that Cargo has fetched.
    #[cfg_attr(not(unix), allow(dead_code))]
    registry: Option<PathBuf>,
    /// Each tool that has been looked for, with its version if it is installed.
    pub(super) versions: Mutex<HashMap<&'static str, Option<String>>>,
    pub(super) missing: Mutex<BTreeSet<&'static str>>,
}

impl Machine {
    /// The sandbox hides the `private` folders and our home, even if they lie among the system's.
    pub(super) fn new(confinement: &Confinement, private: &[&Path]) -> Result<Machine> {
        let rust = output_of("rustc", &["--print", "sysroot"]).map(PathBuf::from);
        let rust = rust.filter(|rust| rust != Path::new("/usr") && rust != Path::new("/usr/local"));
        let cargo_home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
        let cargo_home = cargo_home.or(std::env::home_dir().map(|home| home.join(".cargo")));
        let registry = cargo_home.and_then(|home| home.join("registry").canonicalize().ok());
        let runner = match confinement {
            Confinement::Sandbox => {
                let mut private: Vec<PathBuf> = private.iter().map(PathBuf::from).collect();
                private.extend(std::env::home_dir());
                let is_root = output_of("id", &["-u"]).as_deref() == Some("0");
                Runner::Sandbox(Sandbox::new(
                    &private,
                    rust.as_deref(),
                    registry.as_deref(),
                    is_root,
                ))
            }
            Confinement::User(name) => {
                let [user, group] = ["-u", "-g"].map(|which| output_of("id", &[which, "--", name]));
                let (user, group) = user
                    .zip(group)
                    .with_context(|| format!("there is no user {}", quoted(name)))?;
                Runner::User(user, group)
            }
            Confinement::None | Confinement::OwnWork => Runner::Ourselves,
        };
        Ok(Machine {
            runner,
            system_path: system_path(confinement),
            rust,
            registry,
            versions: Mutex::default(),
            missing: Mutex::default(),
        })
    }

    pub fn is_sandboxed(&self) -> bool {
        matches!(self.runner, Runner::Sandbox(_))
    }

    pub fn runs_as_named_user(&self) -> bool {
        matches!(self.runner, Runner::User(..))
    }

    /// The tools that have been required in vain.
    pub fn missing_tools(&self) -> Vec<&str> {
        lock(&self.missing).iter().copied().collect()
    }

    /// Adds to a new workshop what its programs need to find there.
    pub(super) fn add_system_files(&self, workshop: &Path) -> Result<()> {
        if let Runner::Sandbox(sandbox) = &self.runner {
            sandbox.write_users(workshop)?;
        }
        // Cargo gets a home of its own, without the instructor's settings and tokens.
        let cargo_home = workshop.join("tmp/.cargo");
        make_folder(&cargo_home)?;
        #[cfg(unix)]
        if let Some(registry) = &self.registry {
            let is_sandboxed = matches!(self.runner, Runner::Sandbox(_));
            let as_seen = if is_sandboxed { Path::new(sandbox::REGISTRY) } else { registry };
            std::os::unix::fs::symlink(as_seen, cargo_home.join("registry"))?;
        }
        Ok(())
    }

    /// Who must own a workshop, as `user:group`, if its programs do not run as ourselves.
    pub(super) fn owner(&self, workshop: &Path) -> Option<String> {
        match &self.runner {
            Runner::Sandbox(sandbox) => sandbox.spare_user(workshop).map(|id| format!("{id}:{id}")),
            Runner::User(user, group) => Some(format!("{user}:{group}")),
            Runner::Ourselves => None,
        }
    }

    /// A shell command, to be run in the `workshop` folder, that runs `script` among its sources.
    pub(super) fn confined(&self, script: &str, workshop: &Path, limits_memory: bool) -> String {
        let mut home = workshop.join("tmp");
        let mut rust = self.rust.clone();
        let start = match &self.runner {
            Runner::Sandbox(sandbox) => {
                home = sandbox::HOME.into();
                rust = rust.map(|_| sandbox::RUST.into());
                format!("exec {}", sandbox.command(workshop, limits_memory))
            }
            Runner::User(user, group) => {
                format!("cd source && exec {}", sandbox::as_user(user, group))
            }
            Runner::Ourselves => "cd source && exec".to_string(),
        };
        let path = match rust {
            Some(rust) => format!("{}/bin:{}", rust.display(), self.system_path),
            None => self.system_path.clone(),
        };
        let path = shell_word(path.trim_end_matches(':'));
        let home = shell_word(&home.to_string_lossy());
        let environment = format!("PATH={path} HOME={home} TMPDIR={home} {VARIABLES}");
        format!("{start} /usr/bin/env -i {environment} /bin/sh -c {}", shell_word(script))
    }
}

/// The folders of our own `PATH` that the sandbox shows come first even without it, so that the same
/// tools are found either way. Some systems, such as NixOS, keep all their tools elsewhere.
fn system_path(confinement: &Confinement) -> String {
    let path = std::env::var("PATH").unwrap_or_default();
    let (mut folders, mut others): (Vec<&str>, Vec<&str>) =
        path.split(':').partition(|folder| sandbox::shows(folder.as_ref()));
    match confinement {
        Confinement::OwnWork => return path,
        Confinement::Sandbox => {}
        Confinement::User(_) | Confinement::None => {
            let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
            let is_private = |real: PathBuf| home.as_ref().is_some_and(|it| real.starts_with(it));
            others.retain(|folder| folder.starts_with('/'));
            others.retain(|folder| !Path::new(folder).canonicalize().is_ok_and(is_private));
            folders.append(&mut others);
        }
    }
    folders.join(":")
}

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    if output.status.success() { Some(text.trim().to_string()) } else { None }
}
