//! The plain model on the simcore crate.

use std::cell::RefCell;
use std::rc::Rc;

use simcore::{EventHandler, Simulation, SimulationContext};

use crate::paper::{Event, FIRST_EVENTS, Paper};

struct Component {
    paper: Paper,
    context: SimulationContext,
}

impl EventHandler for Component {
    fn on(&mut self, event: simcore::Event) {
        let what = *event
            .data
            .downcast_ref::<Event>()
            .expect("the only kind of event");
        self.paper.handle(event.time, what, |after, next| {
            self.context.emit_self(next, after);
        });
    }
}

pub fn run(duration: f64) -> Vec<f64> {
    let mut simulation = Simulation::new(0);
    let context = simulation.create_context("paper");
    for (after, event) in FIRST_EVENTS {
        context.emit_self(event, after);
    }
    let component = Rc::new(RefCell::new(Component {
        paper: Paper::default(),
        context,
    }));
    simulation.add_handler("paper", component.clone());
    simulation.step_until_time(duration);
    component.borrow().paper.answer()
}
