//! Every view, without a browser. The first four modules walk the list of labs; the rest check
//! particular figures.
#![cfg(not(target_arch = "wasm32"))]

mod docs;
mod lessons;
mod soundness;
mod sweep;

mod frame;
mod game;
mod improvement;
mod lesson_files;
mod retraining;
mod thresholds;
mod transfer;

use goodhart::labs::{JOBS, LABS};
use goodhart::scenario::{File, Reply, Request, Route, Screen, Server, Status, locate};
use std::cell::RefCell;

thread_local! {
    static SERVER: RefCell<Server> = RefCell::new(Server::new(JOBS));
}

/// Runs one step of a screen's jobs, as the page and its worker would. False if there was none.
pub fn step(screen: &mut Screen) -> bool {
    let Some(order) = screen.next_order() else {
        return false;
    };
    let mut file = None;
    loop {
        match SERVER.with_borrow_mut(|server| {
            server.step(Request {
                order: order.clone(),
                file: file.take(),
            })
        }) {
            Reply::Needs(path) => {
                file = Some(File {
                    bytes: std::fs::read(format!("www/{path}")).unwrap().into(),
                    path,
                })
            }
            reply => break screen.receive(order, reply),
        }
    }
    true
}

pub fn settle(screen: &mut Screen) {
    while step(screen) {}
}

/// A link's screen before any job has run.
pub fn mount(link: &str) -> Screen {
    let route = Route::parse(link);
    Screen::new(locate(LABS, &route).unwrap().1, route.query)
}

/// A faultless link's finished screen.
#[track_caller]
pub fn open(link: &str) -> Screen {
    let mut screen = mount(link);
    settle(&mut screen);
    assert_eq!(screen.problems(), [""; 0], "{link}");
    assert_eq!(screen.status, Status::Ready, "{link}");
    screen
}

/// Checks readouts, given as `name=text`, against what is printed on screen.
#[track_caller]
pub fn assert_prints(link: &str, expected: &[&str]) {
    let values = open(link).values();
    let printed = |pair: &&str| {
        let name = pair.split_once('=').unwrap().0;
        format!(
            "{name}={}",
            values
                .get(name)
                .unwrap_or_else(|| panic!("{link} has no {name}"))
                .text()
        )
    };
    assert_eq!(
        expected.iter().map(printed).collect::<Vec<_>>(),
        expected,
        "{link}"
    );
}

/// With `ONLY=thresholds/game` in the environment, the walks cover just the links that contain it.
pub fn selected(link: &str) -> bool {
    link.contains(&std::env::var("ONLY").unwrap_or_default())
}
