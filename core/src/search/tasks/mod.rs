//! Tasks: partly filled boards, how symmetry makes the first ones, and how they are split.

pub mod frame;
pub mod symmetry;
pub mod task;
pub mod walk;
