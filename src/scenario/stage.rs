//! What an evaluation may keep between drags, and what it may ask for.

use super::job::{Board, File};
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

/// Why there is no outcome.
#[derive(Clone, Debug, PartialEq)]
pub enum Blank {
    /// A job or a file has yet to arrive.
    Waiting,
    /// A plain sentence.
    Because(String),
}

/// Work that a drag does not change. The struct of its inputs is its key, so it cannot depend
/// on anything else.
pub trait Stage: Clone + PartialEq + 'static {
    type Out: 'static;

    fn run(&self, cx: &Cx) -> Self::Out;
}

struct Entry {
    key: Box<dyn Any>,
    out: Rc<dyn Any>,
    used: bool,
}

/// The context of an evaluation or a job.
#[derive(Default)]
pub struct Cx {
    stages: RefCell<Vec<Entry>>,
    pub(super) board: RefCell<Board>,
    pub(super) files: RefCell<Vec<File>>,
    pub(super) missing: RefCell<Option<String>>,
}

impl Cx {
    /// Runs a stage, unless it ran on the same inputs last time.
    pub fn stage<S: Stage>(&self, key: &S) -> Rc<S::Out> {
        let out = self
            .kept(&|kept| kept.downcast_ref() == Some(key))
            .unwrap_or_else(|| {
                let out: Rc<dyn Any> = Rc::new(key.run(self));
                self.stages.borrow_mut().push(Entry {
                    key: Box::new(key.clone()),
                    out: Rc::clone(&out),
                    used: true,
                });
                out
            });
        out.downcast()
            .unwrap_or_else(|_| unreachable!("a key's type fixes its output's"))
    }

    fn kept(&self, matches: &dyn Fn(&dyn Any) -> bool) -> Option<Rc<dyn Any>> {
        let mut stages = self.stages.borrow_mut();
        let entry = stages.iter_mut().find(|entry| matches(&*entry.key))?;
        entry.used = true;
        Some(Rc::clone(&entry.out))
    }

    /// Drops the unused keys of each stage that was used: two groups coexist, and memory is flat.
    pub(super) fn sweep(&self) {
        let mut stages = self.stages.borrow_mut();
        let used: Vec<_> = stages
            .iter()
            .filter(|entry| entry.used)
            .map(|entry| (*entry.key).type_id())
            .collect();
        stages.retain_mut(|entry| {
            std::mem::take(&mut entry.used) || !used.contains(&(*entry.key).type_id())
        });
    }
}
