//! The frame's own rules.
