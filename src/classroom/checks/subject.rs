//! A student's program, built and ready to be checked.

use std::thread;
use std::time::Duration;

use anyhow::anyhow;

use crate::classroom::evidence::{Build, Program};
use crate::classroom::student::{Plan, Problem, Workshop};

pub struct Subject<'a> {
    /// The build that nearly every check plays.
    pub program: Program,
    pub(super) workshop: &'a Workshop<'a>,
    /// A second build, with junk in new memory. Only a program with the probe has one.
    pub(super) strict: Option<(Program, Workshop<'a>)>,
}

impl<'a> Subject<'a> {
    /// Without `use_sanitizer`, C and C++ are built and checked like any other language.
    pub fn build(
        plan: &Plan,
        workshop: &'a Workshop<'a>,
        time: Duration,
        use_sanitizer: bool,
    ) -> Result<Subject<'a>, Problem> {
        let build = |workshop: &Workshop, build| -> Result<Program, Problem> {
            let program = Program::build(plan, workshop, time, build)?;
            program.built.keep_a_clean_copy(workshop)?;
            Ok(program)
        };
        if !use_sanitizer || !plan.can_have_probe() {
            return Ok(Subject { program: build(workshop, Build::Plain)?, workshop, strict: None });
        }
        let twin = workshop.twin();
        let (program, strict) = thread::scope(|scope| {
            let strict = thread::Builder::new().spawn_scoped(scope, || build(&twin, Build::Strict));
            (build(workshop, Build::Forgiving), strict.ok().and_then(|it| it.join().ok()))
        });
        let program = program?;
        let strict = strict.ok_or(anyhow!("a job failed"))??;
        let strict = (program.built.has_probe && strict.built.has_probe).then_some((strict, twin));
        Ok(Subject { program, workshop, strict })
    }
}
