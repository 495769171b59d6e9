//! A step made ready: its scenes evaluated, its words rendered and its numbers filled in.

use crate::app::engine::Engine;
use crate::labs::LABS;
use crate::scenario::Values;
use crate::scenario::lesson::{Facts, Render, Step};

pub struct Prepared {
    pub step: Step,
    /// HTML that [`Render`] has made safe.
    pub question: String,
    pub reveal: String,
    pub before: Values,
    pub after: Values,
}

impl Prepared {
    pub async fn new(engine: &Engine, step: Step) -> Result<Self, String> {
        step.check(LABS)?;
        let html = engine
            .run(&Render(vec![step.question.clone(), step.reveal.clone()]))
            .await?;
        let before = engine.settle(&step.route()).await?.values();
        let after = engine.settle(&step.reveal_route()).await?.values();
        let facts = Facts {
            before: &before,
            now: &after,
        };
        step.verify(facts)?;
        let (question, reveal) = (
            Facts {
                now: &before,
                ..facts
            }
            .fill(&html[0])?,
            facts.fill(&html[1])?,
        );
        Ok(Self {
            step,
            question,
            reveal,
            before,
            after,
        })
    }

    /// The numbers of the question's scene and of the reveal's.
    pub fn facts(&self) -> Facts<'_> {
        Facts {
            before: &self.before,
            now: &self.after,
        }
    }
}
