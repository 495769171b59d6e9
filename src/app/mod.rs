//! The browser's side: the site, the element, and the one screen that shows any view.

mod browser;
mod canvas;
mod dialogs;
mod element;
mod engine;
mod home;
mod keys;
mod lesson;
mod parts;
mod room;
mod screen;
mod session;
mod site;
mod task;

pub use element::Embedded;
pub use engine::{Host, Pending, ScriptHost};
pub use site::mount_site;
