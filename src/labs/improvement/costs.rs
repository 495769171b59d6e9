//! The cost matrix and the budget: their controls, and the ellipse of all that a budget buys.

use super::plane::{place, shifted};
use crate::model::improvement::plane::PlaneCosts;
use crate::model::improvement::scenes::BUDGET;
use crate::plot::{Handle, Ink, Plot, Point};
use crate::scenario::{Control, Form, Unit, control};
use std::rc::Rc;

/// Prices, scores and features.
pub const AMOUNT: Unit = Unit::plain(2);
pub const FEATURES: [&str; 2] = ["skill", "polish"];
const STEP: f64 = 0.01;
const DEAREST: f64 = 5.0;
/// How near a handle may take the link to the limit at which some move would be free.
const TIGHTEST_LINK: f64 = 0.95;

pub fn matrix(key: &'static str, label: &str) -> Control {
    let help = "A move d costs √(dᵀCd). A negative link off the diagonal makes raising both together cheaper.";
    let positive_definite = |cells: &[f64]| {
        let fault = "must be positive definite, or some move would be free: keep the diagonal above 0, \
                     and the link’s square below the diagonal’s product";
        match PlaneCosts::from_cells(cells).is_valid() {
            true => Ok(()),
            false => Err(fault.into()),
        }
    };
    control(key, label, help)
        .range(-DEAREST..=DEAREST, STEP)
        .symmetric()
        .check(positive_definite)
}

pub fn read(form: &mut Form, matrix: Control, names: [&str; 2], usual: PlaneCosts) -> PlaneCosts {
    PlaneCosts::from_cells(&form.matrix(matrix, &names, &names, &usual.cells()))
}

pub fn budget() -> Control {
    let help = "The most that anyone will pay to be accepted; at 0 nobody moves.";
    control("budget", "Budget", help).range(0.0..=2.0 * BUDGET, 0.1)
}

/// Every move that the budget buys, with a handle for each entry of the matrix.
#[derive(Clone)]
pub struct Ellipse {
    pub key: &'static str,
    pub costs: PlaneCosts,
    pub budget: f64,
    /// Where it would stand under any costs. A handle allows for this, and so follows the pointer.
    pub centre: Rc<dyn Fn(PlaneCosts) -> Point>,
}

impl Ellipse {
    pub fn draw(&self, plot: &mut Plot, cue: &str) {
        if self.budget == 0.0 {
            return;
        }
        let centre = (self.centre)(self.costs);
        let outline = self.costs.ellipse(self.budget, 64);
        let outline: Vec<Point> = outline.map(|step| shifted(centre, &step, 1.0)).collect();
        plot.polygon(&outline, Ink::Lever.faded(0.07));
        plot.curve(&outline, Ink::Lever.pen(2.0));
        plot.dot(centre, 3.5, Ink::Lever.into());
        for cell in [3, 1, 0] {
            let mut handle = self.handle(cell);
            handle.small = cell == 1 || plot.frame.rect.width() < 320.0;
            plot.handle(if cell == 0 { handle.cue(cue) } else { handle });
        }
    }

    /// An axis crosses the ellipse at a place that depends on its own cost alone; the link's
    /// handle lies on a diagonal, clear of both.
    fn grip(&self, cell: usize, value: f64) -> Point {
        let mut cells = self.costs.cells();
        cells[cell] = value;
        let costs = PlaneCosts::from_cells(&cells);
        let direction = match cell {
            0 => [-1.0, 0.0],
            1 => [-costs.manipulable.sqrt(), costs.improvable.sqrt()],
            _ => [0.0, -1.0],
        };
        let (x, y) = (self.centre)(costs);
        let step = place(&costs.furthest(direction, self.budget));
        (x + step.0, y + step.1)
    }

    fn handle(&self, cell: usize) -> Handle {
        let cells = self.costs.cells();
        let (low, high) = if cell == 1 {
            let most = TIGHTEST_LINK * self.costs.link_limit();
            (-most, most)
        } else {
            let link = self.costs.link / TIGHTEST_LINK;
            ((link * link / cells[3 - cell]).max(2.0 * STEP), DEAREST)
        };
        let (now, ellipse) = (cells[cell], self.clone());
        let (low, high) = (low.min(now), high.max(now));
        // Walks downhill from the present value, so the handle never jumps across its own path.
        let nearest = move |(x, y): Point| {
            let distance = |value: f64| {
                let at = ellipse.grip(cell, value);
                libm::hypot(at.0 - x, at.1 - y)
            };
            let mut value = now;
            for step in [STEP, -STEP] {
                while (low..=high).contains(&(value + step))
                    && distance(value + step) < distance(value)
                {
                    value += step;
                }
            }
            value
        };
        Handle::for_cell(self.key, cell, self.grip(cell, now), nearest).within(low, high)
    }
}
