//! Work too long for a frame. The page orders it, and a [`Server`] in the worker steps through it.
//!
//! Only [`runner`] mentions `Job::run`, so the page's module links no job's code.

use super::{Blank, Cx};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::rc::Rc;

/// A struct of inputs that gives a series of whole results.
pub trait Job: Serialize + DeserializeOwned {
    const NAME: &str;
    type Out: Serialize + DeserializeOwned + 'static;

    /// Each step should take under 30 ms, and the last must have progress 1. A job short enough
    /// to follow a drag should have just one step.
    fn run(self, cx: &Cx) -> Result<impl Iterator<Item = Partial<Self::Out>> + 'static, Blank>;
}

pub struct Partial<T> {
    /// From 0 to 1.
    pub progress: f64,
    pub value: T,
}

impl<T> Partial<T> {
    /// The steps of a job that has only one.
    pub fn whole(value: T) -> std::iter::Once<Self> {
        std::iter::once(Self {
            progress: 1.0,
            value,
        })
    }
}

/// One of the product's own files. It compares by path, so it can be a stage's input.
#[derive(Clone, Serialize, Deserialize)]
pub struct File {
    pub path: String,
    pub bytes: Rc<[u8]>,
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

/// A job's name and its encoded inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    name: String,
    inputs: Vec<u8>,
}

impl Order {
    pub fn of<J: Job>(job: &J) -> Self {
        Self {
            name: J::NAME.into(),
            inputs: encode(job),
        }
    }
}

/// Asks for an order's next step, bringing the file that it last asked for.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub order: Order,
    pub file: Option<File>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Reply {
    Step { progress: f64, value: Vec<u8> },
    Because(String),
    Needs(String),
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data always encodes")
}

/// What the page knows of the jobs that evaluations asked for.
#[derive(Default)]
pub(super) struct Board(Vec<Slot>);

/// A job's output, of whichever type.
type Decoded = Rc<dyn Any>;

struct Slot {
    order: Order,
    wanted: bool,
    reply: Option<Reply>,
    decoded: Option<Decoded>,
}

impl Slot {
    fn progress(&self) -> f64 {
        match self.reply {
            Some(Reply::Step { progress, .. }) => progress,
            Some(Reply::Because(_)) => 1.0,
            _ => 0.0,
        }
    }
}

impl Board {
    fn slot(&mut self, order: Order) -> &mut Slot {
        let index = self
            .0
            .iter()
            .position(|slot| slot.order == order)
            .unwrap_or_else(|| {
                self.0.push(Slot {
                    order,
                    wanted: false,
                    reply: None,
                    decoded: None,
                });
                self.0.len() - 1
            });
        &mut self.0[index]
    }

    pub fn post(&mut self, order: Order, reply: Reply) {
        let slot = self.slot(order);
        (slot.reply, slot.decoded) = (Some(reply), None);
    }

    pub fn holds(&self, order: &Order) -> bool {
        self.0.iter().any(|slot| slot.order == *order)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn begin(&mut self) {
        self.0.iter_mut().for_each(|slot| slot.wanted = false);
    }

    /// Drops the jobs that were not asked for since `begin`.
    pub fn sweep(&mut self) {
        self.0.retain(|slot| slot.wanted);
    }

    /// The unfinished job that is least far along, so that a short one never waits for a long one.
    pub fn next(&self) -> Option<(&Order, f64)> {
        let unfinished = self
            .0
            .iter()
            .map(|slot| (&slot.order, slot.progress()))
            .filter(|(_, progress)| *progress < 1.0);
        unfinished.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

impl Cx {
    /// In an evaluation: the latest result for exactly these inputs, or else it orders one.
    /// Wait for it with `?`, or draw without it with `.ok()`.
    pub fn job<J: Job>(&self, job: &J) -> Result<Partial<Rc<J::Out>>, Blank> {
        let decode = |bytes: &[u8]| {
            postcard::from_bytes::<J::Out>(bytes)
                .ok()
                .map(|out| Rc::new(out) as Decoded)
        };
        let Partial { progress, value } = self.latest(Order::of(job), decode)?;
        Ok(Partial {
            progress,
            value: value.downcast().map_err(|_| mismatch())?,
        })
    }

    fn latest(
        &self,
        order: Order,
        decode: fn(&[u8]) -> Option<Decoded>,
    ) -> Result<Partial<Decoded>, Blank> {
        let mut board = self.board.borrow_mut();
        let slot = board.slot(order);
        slot.wanted = true;
        match &slot.reply {
            Some(Reply::Step { progress, value }) => {
                slot.decoded = slot.decoded.take().or_else(|| decode(value));
                Ok(Partial {
                    progress: *progress,
                    value: slot.decoded.clone().ok_or_else(mismatch)?,
                })
            }
            Some(Reply::Because(reason)) => Err(Blank::Because(reason.clone())),
            _ => Err(Blank::Waiting),
        }
    }

    /// In a job: a file under `www/`, such as `data/adult.csv`, fetched on first use.
    pub fn file(&self, path: &str) -> Result<File, Blank> {
        let file = self
            .files
            .borrow()
            .iter()
            .find(|file| file.path == path)
            .cloned();
        file.ok_or_else(|| {
            self.missing.replace(Some(path.to_owned()));
            Blank::Waiting
        })
    }
}

fn mismatch() -> Blank {
    Blank::Because("The page and its worker are of different versions. Reload the page.".into())
}

type Steps = Box<dyn Iterator<Item = Reply>>;

/// An entry in the list of jobs.
pub struct Runner {
    name: &'static str,
    start: fn(&[u8], &Cx) -> Result<Steps, Blank>,
}

pub const fn runner<J: Job>() -> Runner {
    Runner {
        name: J::NAME,
        start: |inputs, cx| {
            let steps = postcard::from_bytes::<J>(inputs)
                .map_err(|_| mismatch())?
                .run(cx)?;
            Ok(Box::new(steps.map(|step| Reply::Step {
                progress: step.progress,
                value: encode(&step.value),
            })))
        },
    }
}

/// Runs jobs a step at a time. To cancel one, stop asking.
pub struct Server {
    jobs: &'static [Runner],
    cx: Cx,
    running: Vec<(Order, Steps)>,
}

impl Server {
    /// A view and a lesson can have a few jobs going at once; older ones were abandoned.
    const MOST_RUNNING: usize = 6;

    pub fn new(jobs: &'static [Runner]) -> Self {
        Self {
            jobs,
            cx: Cx::default(),
            running: Vec::new(),
        }
    }

    pub fn step(&mut self, Request { order, file }: Request) -> Reply {
        self.cx.files.borrow_mut().extend(file);
        let mut steps = match self.resume(&order) {
            Ok(steps) => steps,
            Err(Blank::Because(reason)) => return Reply::Because(reason),
            Err(Blank::Waiting) => return Reply::Needs(self.cx.missing.take().unwrap_or_default()),
        };
        let reply = steps
            .next()
            .unwrap_or(Reply::Because("The computation stopped early.".into()));
        if matches!(reply, Reply::Step { progress, .. } if progress < 1.0) {
            self.running.insert(0, (order, steps));
            self.running.truncate(Self::MOST_RUNNING);
        }
        reply
    }

    fn resume(&mut self, order: &Order) -> Result<Steps, Blank> {
        if let Some(index) = self
            .running
            .iter()
            .position(|(running, _)| running == order)
        {
            return Ok(self.running.remove(index).1);
        }
        let runner = self
            .jobs
            .iter()
            .find(|runner| runner.name == order.name)
            .ok_or_else(mismatch)?;
        let steps = (runner.start)(&order.inputs, &self.cx);
        self.cx.sweep();
        steps
    }

    /// [`Self::step`] on encoded messages. An unreadable request gets an unreadable reply.
    pub fn handle(&mut self, request: &[u8]) -> Vec<u8> {
        postcard::from_bytes(request)
            .map(|request| encode(&self.step(request)))
            .unwrap_or_default()
    }
}
